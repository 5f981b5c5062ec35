"""Previews against every way the engine's dice can fall."""

from fractions import Fraction

import pytest

from rules import engine, views
from rules.commands import Act
from rules.dice import DiceError, Scripted
from rules.extincion import GAME
from tests.rules.conformance import assert_worded
from tests.rules.extincion.crew import ana, fight, foe, weapon


def every_outcome(state, act, faces=(), chance=Fraction(1)):
    try:
        yield chance, engine.resolve(state, act, Scripted(faces))
    except DiceError as short:
        sides = short.terms["sides"]
        for face in range(1, sides + 1):
            yield from every_outcome(state, act, (*faces, face), chance / sides)


def assert_exact(state, act, victim, seen):
    landed = dealt = 0
    for chance, outcome in every_outcome(state, act):
        landed += chance * any(event.kind.endswith("damage") for event in outcome.events)
        dealt += chance * (99 - outcome.state.actor(victim).sheet.hp)
    odds = views.preview(seen, act)
    assert (odds.chance, odds.damage) == pytest.approx((landed, dealt))
    for note in odds.notes:
        assert_worded(GAME, note)


CASES = [
    ({}, None, 0, 1, "1d6"),
    ({}, "advantage", 0, 4, "1d4-2"),
    ({"equal_passes": True}, "disadvantage", 2, 2, "3"),
    ({"criticals": True}, None, -3, 3, "2d4kh1+1"),
    ({"criticals": True}, None, 0, 20, "1d6-1d4"),
    ({"criticals": True}, "advantage", 30, 1, "1d2"),
    ({"criticals": True}, None, -30, 1, "2d4kl1"),
]


@pytest.mark.parametrize(("options", "edge", "modifier", "level", "damage"), CASES)
def test_a_players_attack(options, edge, modifier, level, damage):
    state = fight(ana(armed=damage, equipment=[weapon("ranged")]), foe(level=level), **options)
    act = Act("ana", "attack", {"edge": edge}, modifier)
    assert_exact(state, act, "foe", views.view(state))


@pytest.mark.parametrize(("options", "edge", "modifier", "level", "damage"), CASES)
def test_an_antagonists_attack(options, edge, modifier, level, damage):
    victim = ana(strength=16, equipment=[weapon("melee")])
    state = fight(victim, foe(level=level, damage=damage), first=False, **options)
    assert_exact(state, Act("foe", "attack", {"edge": edge}, modifier), "ana", state)


@pytest.mark.parametrize("action", ["test", "influence"])
def test_a_hindered_test_shows_its_target_threat_and_cause(action):
    state = views.view(fight(ana(limping=True), foe(level=4)))
    odds = views.preview(state, Act("ana", action, {"test": "dexterity", "target": "foe"}))
    # Both dice must show 9 or less.
    assert (odds.target, odds.chance) == (13, pytest.approx(81 / 400))
    assert [(figure.value, figure.rule) for figure in odds.figures] == [(3, "X9")]
    assert [note.key for note in odds.notes] == ["note.limping", "note.disadvantage"]


@pytest.mark.parametrize(("action", "faces"), [("attack", [20]), ("move", [])])
def test_a_repeat_is_announced_before_it_is_posted(action, faces):
    state, act = fight(ana(), foe()), Act("ana", action)
    state = engine.resolve(state, act, Scripted(faces)).state
    assert "note.repeat" in [note.key for note in views.preview(state, act).notes]


def test_a_defence_question_shows_each_chance():
    victim = ana({"defence": "ask"}, equipment=[weapon("melee")])
    state = fight(victim, foe(level=4), first=False)
    (question,) = engine.resolve(state, Act("foe", "attack"), Scripted([])).state.questions
    chances = [(choice.value, choice.label.terms["percent"]) for choice in question.choices]
    assert (chances, question.prompt.terms["threat"]) == ([("dodge", 45), ("parry", 40)], 3)


@pytest.mark.parametrize(("held", "warned"), [(False, ["melee"]), (True, [])])
def test_an_attack_with_the_weapon_put_away_is_warned_of(held, warned):
    state = fight(ana(equipment=[weapon("melee", held=held)]), foe())
    notes = views.preview(state, Act("ana", "attack")).notes
    assert [note.terms["name"] for note in notes if note.key == "caution.bare_handed"] == warned
