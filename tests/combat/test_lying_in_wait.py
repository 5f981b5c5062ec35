"""A hidden foe stays hidden until the GM has it act, and again if that is undone."""

import pytest

from campaigns.locking import writing
from combat.fights import corrections, lifecycle
from rules.commands import Reveal
from tests.combat.conftest import SOLDIER
from tests.pages import visit


def ambush(ready, *, stranger=True):
    ready.lurker = ready.sheet("Lurker", hidden=stranger, **SOLDIER)
    ready.dice(initiative=[9, 3, 6], attack=[99] * 9)
    ready.fight(ready.a, ready.thug, ready.lurker, hidden=[ready.lurker])
    ready.act(ready.ana, ready.a)
    return ready


def listed(fight):
    return "Lurker" in [persona.name for persona in fight.viewer(fight.ana).personas()]


def undo_from(fight, first):
    with writing(fight.campaign):
        live = fight.live
        corrections.undo(live, live.log().filter(pk__gt=first).first(), fight.gm, "Not yet.")


def test_the_deadline_does_not_spring_an_ambush(ready, later):
    ready.pace(npcs_automatic=True)
    fight = ambush(ready)
    later(hours=48)
    assert (fight.live.fight.round, fight.ammo(fight.lurker)) == (2, 30)
    assert fight.ammo(fight.thug) < 30
    assert not listed(fight)
    assert "Lurker" not in fight.thread(fight.ana).text


@pytest.mark.parametrize("how", ["shot", "shown"])
@pytest.mark.parametrize("stranger", [True, False])
def test_undoing_a_reveal_leaves_the_list_of_characters_as_it_was(ready, how, stranger):
    fight = ambush(ready, stranger=stranger)
    mark = fight.live.log().last().pk
    if how == "shot":
        fight.shoot(fight.gm, fight.lurker, fight.a)
    else:
        fight.do(lifecycle.direct, fight.gm, fight.live, Reveal(fight.lurker))
    assert listed(fight)
    undo_from(fight, mark)
    assert listed(fight) != stranger
    assert visit(fight.ana, "home").text and fight.thread(fight.ana).text
    fight.shoot(fight.gm, fight.lurker, fight.a)
    assert listed(fight)


def test_undoing_a_strangers_arrival_hides_them_again(fight):
    stranger = fight.sheet("Lurker", hidden=True, **SOLDIER)
    mark = fight.live.log().last().pk
    fight.do(lifecycle.join, fight.gm, fight.live, [lifecycle.Entrant(stranger)], 10)
    assert listed(fight)
    undo_from(fight, mark)
    assert not listed(fight)


def test_a_foe_that_had_spoken_stays_known(ready):
    fight = ambush(ready)
    fight.post(fight.gm, persona=fight.lurker)
    mark = fight.live.log().last().pk
    fight.shoot(fight.gm, fight.lurker, fight.a)
    undo_from(fight, mark)
    assert listed(fight)
