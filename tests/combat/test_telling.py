"""People are told what was done for them or to their actions, and nothing that is not so."""

import pytest
from msgspec.structs import replace

from campaigns import tasks
from campaigns.locking import writing
from campaigns.story.writing.posting import Draft
from combat.fights import corrections, lifecycle, questions
from rules.commands import Act, Edit, End, Place
from rules.storage import load_command
from tests.cast import Group
from tests.combat.conftest import SOLDIER
from tests.pages import visit
from tests.tirada.api.bot import Bot


@pytest.fixture
def told(mailoutbox):
    """All that a user has been mailed since the last look, and their Novedades."""

    def read(user):
        tasks.sweep_mail()
        mails = [mail for mail in mailoutbox if mail.to == [user.email]]
        mailoutbox[:] = [mail for mail in mailoutbox if mail not in mails]
        return "\n".join(mail.body for mail in mails), visit(user, "home").text

    return read


def round_without_berta(fight):
    fight.dice(attack=[99] * 3)
    for user, uid in (fight.ana, fight.a), (fight.gm, fight.thug), (fight.gm, fight.brute):
        fight.act(user, uid)


def correct(fight, card, modifier, reason):
    with writing(fight.campaign):
        live = fight.live
        deed = corrections.find(live, card.uid)
        act = replace(load_command(deed.command), modifier=modifier)
        corrections.correct(live, deed, act, fight.gm, reason)


def blank_posts(page):
    parts = ".prose, .card, p.faint"
    return [post for post in page.soup.select("#thread .post") if not post.select(parts)]


def test_a_player_is_told_that_their_turn_was_automatic(ready, later, told):
    round_without_berta(ready.begin())
    later(hours=48)
    assert all("Berta's turn was played automatically" in text for text in told(ready.bea))
    assert all("automatically" not in text for text in told(ready.ana))


def test_a_player_is_told_that_the_deadline_chose_for_them(ready, later, told):
    fight = ready.begin()
    fight.standing(fight.a, defence="ask")
    fight.act(fight.ana, fight.a)
    fight.dice(attack=[35], dodge=[5])
    fight.shoot(fight.gm, fight.thug, fight.a)
    later(hours=12)
    assert all("A choice of yours was made automatically" in text for text in told(fight.ana))


@pytest.mark.parametrize("comeback", ["order", "post"])
def test_two_missed_deadlines_count_as_away_until_they_act(ready, later, told, comeback):
    fight, news = ready.begin(), "has missed two deadlines running"
    for _ in range(2):
        assert all(news not in text for text in told(fight.gm))
        round_without_berta(fight)
        assert fight.acting == [fight.b]
        later(hours=48)
    assert all(f"bea {news}" in text for text in told(fight.gm))
    assert all("You have missed two deadlines running" in text for text in told(fight.bea))
    assert all("two deadlines" not in text for text in told(fight.ana))
    round_without_berta(fight)
    assert (fight.live.fight.round, fight.acting) == (4, [fight.a])
    if comeback == "order":
        fight.act(fight.bea, fight.b)
        round_without_berta(fight)
    else:
        fight.post(fight.bea, persona=fight.b)
    round_without_berta(fight)
    assert fight.acting == [fight.b]
    assert "two deadlines" not in told(fight.bea)[1] + told(fight.gm)[1]


def test_misses_with_a_turn_between_them_are_not_running(ready, later):
    fight = ready.begin()
    for late in (True, False, True):
        round_without_berta(fight)
        later(hours=48) if late else fight.act(fight.bea, fight.b)
    round_without_berta(fight)
    assert (fight.live.fight.round, fight.acting) == (4, [fight.b])


@pytest.mark.parametrize("how", ["corrected", "undid"])
def test_the_players_are_told_of_a_correction(fight, told, how):
    fight.dice(attack=[35], dodge=[99], damage=[6])
    card = fight.shoot(fight.ana, fight.a, fight.thug).cards.first()
    if how == "corrected":
        correct(fight, card, -30, "There was smoke.")
    else:
        with writing(fight.campaign):
            corrections.undo(fight.live, card.deed, fight.gm, "There was smoke.")
    for user in (fight.ana, fight.bea):
        for text in told(user):
            assert text.count(f"The GM {how} an action: There was smoke.") == 1
    assert all("The GM" not in text for text in told(fight.gm))


def test_undoing_what_the_players_never_saw_tells_them_nothing(ready, told):
    lurker = ready.sheet("Lurker", hidden=True, **SOLDIER)
    ready.dice(initiative=[9, 5, 1])
    ready.fight(ready.a, ready.thug, lurker, hidden=[lurker])
    ready.do(lifecycle.direct, ready.gm, ready.live, Place(lurker, "at:3,3"))
    with writing(ready.campaign):
        corrections.undo(ready.live, ready.live.log().last(), ready.gm, "Ambush elsewhere.")
    assert all("Ambush" not in text and "undid" not in text for text in told(ready.ana))


def test_correcting_twice_leaves_no_blank_post(fight):
    frail = Edit(fight.thug, {"wounds": 1, "minion": True})
    fight.do(lifecycle.direct, fight.gm, fight.live, frail)
    fight.dice(attack=[35, 99], dodge=[99], damage=[6])
    card = fight.shoot(fight.ana, fight.a, fight.thug).cards.first()
    fight.shoot(fight.bea, fight.b, fight.brute)
    correct(fight, card, -30, "Smoke.")
    correct(fight, card, 0, "No smoke after all.")
    assert (fight.mechanics(fight.thug).dead, fight.acting) == (True, [fight.brute])
    assert not blank_posts(fight.thread(fight.ana))
    standing = fight.campaign.cards.filter(undone=False)
    assert "turn_given" not in [event["kind"] for each in standing for event in each.events]


def test_a_reroll_leaves_no_blank_post_and_is_not_credited_to_the_gm(fight):
    frail = Edit(fight.thug, {"wounds": 1, "minion": True})
    fight.do(lifecycle.direct, fight.gm, fight.live, frail)
    fight.dice(attack=[95], attack_reroll=[5], dodge=[99], damage=[6])
    fight.shoot(fight.ana, fight.a, fight.thug)
    fight.act(fight.gm, fight.thug)
    page = fight.thread(fight.ana).press("Reroll")
    assert not blank_posts(page) and "Undone by the GM" not in page.text


@pytest.mark.parametrize(("choice", "event"), [("burn", "fate_burnt"), ("die", "died")])
def test_a_death_or_a_burn_outside_a_fight_reaches_the_thread(ready, choice, event):
    ready.campaign.scenes.create(title="Elsewhere")
    ready.act(ready.gm, ready.b, ("apply_damage", {"amount": "40", "ignore_armour": True}))
    ready.do(questions.answer, ready.bea, ready.b, choice)
    last = ready.viewer(ready.ana).posts_in(ready.scene).last()
    assert event in [each["kind"] for each in last.cards.get().events]


def test_a_death_with_no_scene_open_is_still_recorded(ready):
    ready.act(ready.gm, ready.b, ("apply_damage", {"amount": "40", "ignore_armour": True}))
    ready.campaign.scenes.update(closed=True)
    ready.do(questions.answer, ready.bea, ready.b, "die")
    assert ready.mechanics(ready.b).dead and ready.scene.posts.count() == 1


@pytest.mark.parametrize("asked_by", ["a turn", "an earlier ending"])
def test_a_fight_that_is_said_to_be_over_is_over(db, dice, asked_by):
    group = Group("extincion")
    game = group.campaign.game
    hero = group.sheet("Hero", group.ana, **{**game.recruits[0], "max_hp": 30})
    foe = group.sheet("Foe", **game.foes[0].values)
    group.campaign.sheets.update(standing={"armour": "ask"})
    group.fight(hero, foe)
    assert group.mechanics(hero).armour_points
    with writing(group.campaign):
        lifecycle.direct(
            group.viewer(group.gm), group.live, Act(hero, "ongoing_damage", leave=True)
        )
    dice(ongoing=[4, 3, 1])
    if asked_by == "an earlier ending":
        with writing(group.campaign):
            lifecycle.direct(group.viewer(group.gm), group.live, End())
    while not group.live.state.pending:
        Bot(group, group.gm).do(f"/fights/{group.live.fight.uid}/advance/")
    hp = group.mechanics(hero).hp
    with writing(group.campaign):
        lifecycle.end(group.viewer(group.gm), group.live, Draft("<p>It is over.</p>"))
    assert group.campaign.fights.get().ended and not group.row(hero).fight
    # X11: a d4 a turn until it shows 1 or 2; an unanswered question spends no armour.
    assert group.mechanics(hero).hp == hp - 4 - 3 - 1


def test_an_operators_pause_is_not_credited_to_the_gm(fight, admin_client):
    chosen = {"action": "pause", "_selected_action": [fight.row_of_fight.pk]}
    admin_client.post("/admin/combat/fight/", chosen)
    text = fight.thread(fight.ana).text
    assert "Paused by the site's operator" in text and "by the GM" not in text
    refused = Bot(fight, fight.ana).post("actions/", {"character": fight.a, "action": "end_turn"})
    assert "operator" in refused.json()["detail"] and fight.waits(fight.ana) == []
