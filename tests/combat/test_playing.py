"""The one way to play a command, and what it keeps for undo."""

import json

import pytest

from campaigns.locking import writing
from campaigns.models import Card
from characters import deeds
from characters.models import Deed
from combat.fights import corrections, lifecycle, turns
from rules.commands import Edit, EndTurn
from rules.storage import load_command
from tests.combat.conftest import SOLDIER


def test_nothing_is_played_without_the_lock(fight):
    with pytest.raises(RuntimeError, match="writing"), turns.playing(fight.live):
        pass
    with pytest.raises(RuntimeError, match="writing"), deeds.playing(fight.row(fight.sheet("Odo"))):
        pass


def test_nothing_is_played_where_it_would_not_be_saved(fight):
    with writing(fight.campaign):
        with turns.playing(fight.live) as live:
            live.announce(EndTurn(), None)
        with pytest.raises(RuntimeError, match="lost"):
            live.announce(EndTurn(), None)
    assert fight.acting == [fight.thug]


@pytest.mark.parametrize("fighting", [True, False])
def test_a_command_is_played_alike_in_and_out_of_a_fight(ready, fighting):
    if fighting:
        ready.begin()
    with writing(ready.campaign), turns.playing_as(ready.row(ready.a)) as here:
        deed = here.play(Edit(ready.a, {"wounds": 3}), Card(campaign=ready.campaign))
        assert here.state.actor(ready.a).sheet.wounds == 3
    assert (ready.wounds(ready.a), deed.card.events[0]["kind"]) == (3, "edited")


def test_a_turn_stores_no_more_among_many_foes_than_among_few(fight):
    def stored():
        fight.dice(attack=[99])
        fight.shoot(fight.ana, fight.a, fight.thug, keep_turn=True)
        deed = Deed.objects.last()
        with writing(fight.campaign):
            corrections.undo(fight.live, deed, fight.gm, "Again")
        return len(json.dumps(deed.before))

    few = stored()
    more = [lifecycle.Entrant(fight.sheet(f"Foe {n}", **SOLDIER)) for n in range(30)]
    fight.dice(initiative=[1] * 30)
    fight.do(lifecycle.join, fight.gm, fight.live, more, 10)
    assert stored() == few


def test_a_replay_follows_the_standing_orders_of_its_own_time(fight):
    """Berta, whom the shot missed and so left unchanged, has since chosen to dodge."""
    fight.standing(fight.b, defence="never")
    fight.act(fight.ana, fight.a)
    fight.dice(attack=[45], damage=[6])
    fight.shoot(fight.gm, fight.thug, fight.b, keep_turn=True)
    shot = Deed.objects.last()
    fight.standing(fight.b, defence="dodge")
    fight.do(lifecycle.direct, fight.gm, fight.live, EndTurn())
    easier = load_command(shot.command | {"modifier": 10})
    with writing(fight.campaign):
        corrections.correct(fight.live, shot, easier, fight.gm, "No cover")
    assert not fight.campaign.rolls.filter(purpose="dodge").exists()
    assert fight.wounds(fight.b) == 7
