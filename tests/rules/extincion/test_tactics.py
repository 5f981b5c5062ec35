import random

import pytest

from rules import autopilot, rounds
from rules.dice import Seeded
from rules.extincion import GAME
from tests.rules.conformance import random_fight
from tests.rules.extincion.crew import ana, fight, foe, weapon


@pytest.mark.parametrize(
    ("equipment", "distance", "turn"),
    [
        ([], 1, ["attack"]),
        ([], 15, ["move", "attack"]),
        ([], 40, ["move"]),
        ([weapon("ranged")], 30, ["attack"]),
        ([weapon("ranged")], 45, ["move", "attack"]),
        ([weapon("ranged", held=False)], 30, ["hold", "attack"]),
        ([weapon("ranged", usage=0)], 15, ["move", "attack"]),
    ],
)
def test_a_players_turn(equipment, distance, turn):
    state = fight(ana(equipment=equipment), foe(), distance=distance, ammo_dice=True)
    assert [act.action for act in autopilot.plan(state, "ana")] == turn


def test_an_antagonist_uses_the_attacks_it_has():
    state = fight(ana(), foe(attacks=2))
    assert [act.action for act in autopilot.plan(state, "foe")] == ["attack", "attack"]


def test_a_player_finishes_off_whoever_looks_worst():
    state = fight(ana(equipment=[weapon("ranged")]), foe("fresh"), foe("bleeding", hp=3))
    assert autopilot.suggest(state, "ana").args["target"] == "bleeding"


@pytest.mark.parametrize("seed", range(10))
def test_the_autopilot_finishes_fights_without_adrenaline_or_items(seed):
    state = autopilot.skirmish(GAME, seed, dict(GAME.presets["full"]))
    outcomes = list(autopilot.fight(state, Seeded(seed), random.Random(seed)))
    assert len(rounds.sides_standing(GAME, outcomes[-1].state)) < 2
    purposes = {event.roll.purpose for each in outcomes for event in each.events if event.roll}
    assert not purposes & {"adrenaline", "usage"}


def assert_sound(sheet):
    dice = (0, 4, 6, 8, 10, 12, 20)
    assert sheet.adrenaline in dice
    assert sheet.adrenaline <= sheet.max_adrenaline
    assert all(0 <= piece.points <= piece.max_points for piece in sheet.armour)
    assert all(item.usage in (None, *dice) for item in sheet.equipment)
    assert len(sheet.done) <= 2
    assert not (sheet.dead and sheet.hp)
    assert not (sheet.burning and sheet.down)


@pytest.mark.parametrize("seed", range(25))
def test_random_play_breaks_nothing(seed):
    for outcome in random_fight(GAME, seed):
        for actor in outcome.state.actors:
            assert_sound(actor.sheet)
    assert outcome.state.fight is None
    assert not any(actor.sheet.incapacitated or actor.sheet.panic for actor in outcome.state.actors)
