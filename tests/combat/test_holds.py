"""A waiting order does not take the Fate buttons from someone who has just rolled."""

import pytest

from campaigns.locking import Declined, writing
from campaigns.models import Card
from combat.fights import corrections, lifecycle, questions
from rules.commands import Edit, Skip
from tests.tirada.api.bot import Bot, error
from tests.tirada.backups.campaign import packed, restored

KEEP = "Keep the roll and carry on"


@pytest.fixture
def queued(ready, later):
    """The thug has an order to shoot, and it is Aldo's turn."""
    fight = ready.begin()
    fight.shoot(fight.gm, fight.thug, fight.b)
    fight.dice(attack=[95, 99], attack_reroll=[96])
    return fight


def miss(fight):
    return fight.thread(fight.ana).choose("standard_attack", target=fight.thug).press("Post")


def test_the_order_waits_until_the_roller_chooses(queued):
    page = miss(queued)
    assert queued.ammo(queued.thug) == 30
    others = queued.thread(queued.bea)
    assert "Waiting for Aldo to keep or change a roll" in others.text
    assert KEEP not in others.text
    page.press("Reroll")
    assert (queued.mechanics(queued.a).fate, queued.ammo(queued.thug)) == (2, 29)


@pytest.mark.parametrize("who", ["ana", "gm"])
def test_the_roller_or_the_gm_waves_it_on(queued, who):
    miss(queued)
    page = queued.thread(getattr(queued, who)).press(KEEP)
    assert (queued.mechanics(queued.a).fate, queued.ammo(queued.thug)) == (3, 29)
    assert KEEP not in page.text and not page.errors


def test_nobody_else_waves_it_on(queued):
    miss(queued)
    with pytest.raises(Declined):
        queued.do(questions.keep_roll, queued.bea, Card.objects.get(amendable=True).uid)
    queued.act(queued.bea, queued.b)
    assert queued.ammo(queued.thug) == 30


def test_it_waits_ten_minutes_at_most(queued, later):
    page = miss(queued)
    later(minutes=9, seconds=59)
    assert queued.ammo(queued.thug) == 30
    later(seconds=1)
    assert queued.ammo(queued.thug) == 29
    assert page.press(KEEP).errors


def test_the_gms_next_turn_plays_the_held_order_and_does_not_skip_it(queued):
    miss(queued)
    queued.dashboard().press("Next turn")
    assert (queued.ammo(queued.thug), queued.acting) == (29, [queued.b])


def test_nothing_waits_for_someone_with_no_fate(queued):
    queued.do(lifecycle.direct, queued.gm, queued.live, Edit(queued.a, {"fate": 0}))
    assert KEEP not in miss(queued).text
    assert queued.ammo(queued.thug) == 29


def test_a_hold_does_not_betray_a_hidden_roll(queued):
    queued.shoot(queued.ana, queued.a, queued.thug, audience="shared", hold=True)
    assert KEEP in queued.thread(queued.ana).text
    assert "change a roll" not in queued.thread(queued.bea).text
    assert Bot(queued, queued.bea).read(f"/fights/{queued.row_of_fight.uid}/")["hold"] is None


def test_a_program_is_waited_for_only_if_it_asks(queued):
    Bot(queued, queued.ana).act(queued.a, "standard_attack", target=queued.thug, end_turn=True)
    assert queued.ammo(queued.thug) == 29


def test_a_program_holds_the_fight_and_waves_it_on(queued):
    bot, address = Bot(queued, queued.ana), f"/fights/{queued.row_of_fight.uid}/"
    done = bot.act(queued.a, "standard_attack", target=queued.thug, end_turn=True, hold=True)
    (roll,) = done["rolls"]
    assert roll["offers"] and bot.read(address)["hold"]["character"] == queued.a
    assert Bot(queued, queued.bea).post(f"/rolls/{roll['id']}/keep/").status_code == 403
    bot.do(f"/rolls/{roll['id']}/keep/")
    assert (queued.ammo(queued.thug), bot.read(address)["hold"]) == (29, None)
    assert error(bot.post(f"/rolls/{roll['id']}/keep/"))[0] == 409


def test_a_held_order_is_played_after_a_restore(queued, later, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    miss(queued)
    queued.campaign = restored(packed(queued.campaign), queued.outsider)
    later(seconds=1)
    assert queued.ammo(queued.thug) == 29


def fell_berta(fight, body):
    """Berta, with an order in, fails to dodge a killing shot."""
    fight.do(lifecycle.direct, fight.gm, fight.live, Edit(fight.b, {"wounds": 0, "critical": 8}))
    order = fight.shoot(fight.bea, fight.b, fight.brute, times=2, body=body, fallback="ask")
    fight.act(fight.ana, fight.a)
    fight.dice(attack=[35, 99, 99], dodge=[99], damage=[9], dodge_reroll=[1])
    post = fight.shoot(fight.gm, fight.thug, fight.b)
    assert fight.acting == [fight.brute]
    return order, post.cards.first()


@pytest.mark.parametrize("body", ["", "<p>Not today.</p>"])
def test_an_order_comes_back_whole_when_a_reroll_undoes_the_death(fight, body):
    _, card = fell_berta(fight, body)
    fight.do(questions.amend, fight.bea, card.uid, f"dodge:{fight.b}:0", "reroll")
    assert (fight.ammo(fight.b), fight.bodies()) == (28, [body] if body else [])
    assert not fight.campaign.orders.exists() and fight.waits(fight.bea) == []


def test_an_order_comes_back_whole_when_the_gm_undoes_the_death(fight):
    order, card = fell_berta(fight, "<p>Not today.</p>")
    with writing(fight.campaign):
        corrections.undo(fight.live, card.deed, fight.gm, "Wrong target.")
    back = fight.campaign.orders.get()
    for name in ("uid", "status", "round", "acts", "draft", "fallback", "author"):
        assert getattr(back, name) == getattr(order, name)


def test_a_draft_that_was_thrown_away_does_not_come_back(fight):
    _, card = fell_berta(fight, "<p>Not today.</p>")
    fight.thread(fight.bea).press("Withdraw")
    fight.do(questions.amend, fight.bea, card.uid, f"dodge:{fight.b}:0", "reroll")
    assert (fight.acting, fight.bodies()) == ([fight.b], [])


def test_an_order_comes_back_when_a_skip_is_undone(fight):
    fight.shoot(fight.bea, fight.b, fight.thug)
    fight.do(lifecycle.direct, fight.gm, fight.live, Skip(fight.b))
    assert not fight.campaign.orders.exists()
    with writing(fight.campaign):
        corrections.undo(fight.live, fight.live.log().last(), fight.gm, "A slip.")
    assert len(fight.campaign.orders.get().acts) == 1
