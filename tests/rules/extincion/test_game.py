from pathlib import Path

import pytest
import yaml
from msgspec.structs import replace

from campaigns.words import words
from rules import engine, extincion, storage, views
from rules.commands import Act, Create, Edit, Elapse
from rules.dice import Scripted, Seeded
from rules.events import veil_event
from rules.extincion import GAME, movement
from rules.state import Bonus
from tests.rules.extincion.crew import ana, fight, foe, made, table, weapon

SCENARIOS = Path(__file__).parent.parent / "scenarios" / "extincion"


def test_every_rule_option_and_action_has_a_scenario():
    texts = [path.read_text(encoding="utf-8") for path in SCENARIOS.glob("*.yaml")]
    documents = [document for text in texts for document in yaml.safe_load_all(text)]
    assert {rule for each in documents for rule in each["rules"]} == {f"X{n}" for n in range(1, 19)}
    options = {option for each in documents for option in each.get("options", ())}
    assert options == {option.key for option in GAME.options}
    assert {step["do"] for each in documents for step in each["steps"]} >= set(GAME.actions)


def test_the_library_names():
    assert extincion.check(score=13, roll=9, threat=3).success
    assert not extincion.check(score=13, roll=10, threat=3).success
    assert [extincion.check(12, roll).success for roll in (11, 12)] == [True, False]
    assert set(extincion.ACTIONS) == {
        *("attack", "move", "influence", "use_item", "carry_to_safety"),
        *("test", "parry", "dodge", "coffee_break", "hit_the_bunk"),
    }


def test_the_full_preset_turns_on_only_criticals_and_ammunition():
    assert {key for key, on in GAME.presets["full"].items() if on} == {"criticals", "ammo_dice"}
    assert not any(GAME.presets["summary"].values())


def test_x16_a_bands_edge_belongs_to_it():
    bands = [movement.band(metres) for metres in (2, 2.1, 18, 18.1, 36, 36.1)]
    assert bands == ["immediate", "near", "near", "far", "far", "distant"]


def test_x12_a_dead_characters_successor_starts_at_their_level():
    assert GAME.replacement(ana(level=4, dead=True).sheet) == {"level": 4}
    assert GAME.replacement(ana(level=4, hp=0).sheet) is None


def test_x6_the_gm_is_told_of_a_panic():
    state = engine.resolve(fight(ana(adrenaline=4), foe()), Act("ana", "move"), Scripted([])).state
    events = engine.resolve(state, Act("ana", "move"), Scripted([1, 20])).events
    assert [event.rule for event in events if event.kind in GAME.alerts] == ["X6"]


def test_x15_the_sheet_and_the_refusal_say_how_long_is_left():
    said, rest = words("extincion", "en"), Act("ana", "coffee_break")
    state = engine.resolve(table(ana(hp=1)), rest, Scripted([])).state
    state = engine.resolve(state, Elapse(1200), Scripted([])).state
    (line,) = GAME.forecast(state.actor("ana"), {})
    assert said.say(line) == "On a coffee break: +6 HP in 40 minutes."
    state = engine.resolve(state, Elapse(6000), Scripted([])).state
    assert "in 22 hours" in said.say(views.refusal_of(state, rest))
    assert "in 22 hours" in said.say(*GAME.forecast(state.actor("ana"), {}))


def test_x15_one_jump_equals_many():
    start = engine.resolve(table(ana(hp=1)), Act("ana", "hit_the_bunk"), Scripted([])).state
    state, events = start, ()
    for _ in range(30):
        outcome = engine.resolve(state, Elapse(1000), Scripted([]))
        state, events = outcome.state, events + outcome.events
    jump = engine.resolve(start, Elapse(30_000), Scripted([]))
    assert (jump.state, jump.events, state.actor("ana").sheet.hp) == (state, events, 99)


def test_an_award_and_a_labelled_modifier_come_off_the_die():
    awarded = replace(ana(), bonuses=(Bonus("Medal", "strength", 2), Bonus("Other", "nerves", 5)))
    act = Act("ana", "test", {"test": "strength"}, -1, "abc\\")
    (event,) = engine.resolve(table(awarded), act, Scripted([12])).events
    assert [(f.label, f.value) for f in event.roll.figures] == [("Medal", -2), ("abc\\", 1)]
    assert (event.roll.formula, event.roll.total, event.roll.success) == ("1d20-1", 11, True)


def test_x9_a_foe_shows_its_level_and_nothing_else():
    armour = [{"name": "Shell", "max_points": 7}]
    plain, fancy = foe(level=3), foe(level=3, max_hp=5, damage="2d6", ranged=True, armour=armour)
    assert views.view(fight(ana(), plain)) == views.view(fight(ana(), fancy))
    assert views.view(fight(ana(), fancy)).actor("foe").sheet.level == 3


def test_a_hit_tells_players_neither_a_foes_pg_nor_its_armour():
    def seen(hp, points):
        state = fight(ana(), foe(max_hp=hp, armour=[{"name": "Shell", "max_points": points}]))
        events = engine.resolve(state, Act("ana", "attack"), Scripted([2, 4])).events
        return [veil_event(event) for event in events]

    assert seen(50, 1) == seen(9, 3)


def test_a_foes_rolled_pg_are_for_the_gm_alone():
    (event,) = engine.resolve(table(), Create("foe", "Foe", False), Seeded(1)).events
    assert (event.hidden, event.roll.label) == (True, "@field.max_hp")


@pytest.mark.parametrize("mapped", [True, False])
def test_offers_on_a_players_view(mapped):
    state = views.view(fight(ana(equipment=[weapon("melee")]), foe(), distance=9, mapped=mapped))
    refused = {
        offer.action: offer.refusal.key for offer in views.offers(state, "ana") if offer.refusal
    }
    reach = {"attack": "refusal.out_of_reach"} if mapped else {}
    assert refused == {"carry_to_safety": "refusal.nobody_to_carry", **reach}


def test_saving_a_sheets_own_values_changes_nothing():
    actors = [made("x", True, **values) for values in GAME.recruits]
    actors += [made("x", False, **each.values) for each in GAME.foes]
    actors.append(made("x", True, **GAME.armoury, lost_limbs=["left_arm"], conditions=["Cold"]))
    for actor in actors:
        values = storage.dump(GAME.values(actor.sheet))
        form = {field.key: values[field.key] for field in GAME.sheet_fields(actor.player, {})}
        outcome = engine.resolve(table(actor), Edit("x", form), Scripted([]))
        assert (outcome.state.actors, outcome.events) == ((actor,), ())


def test_an_edit_is_told_in_words_even_for_rows_that_share_a_name():
    edit = Edit("ana", {"equipment": ["Flare"], "adrenaline": 0, "lost_limbs": ["left_arm"]})
    events = engine.resolve(table(ana(equipment=["Flare", "Flare"])), edit, Scripted([])).events
    assert [words("extincion", "en").event(event) for event in events] == [
        "Ana, Adrenaline: Du6 → Spent",
        "Ana, Equipment: Flare removed.",
        "Ana, Lost limbs: left arm added.",
    ]
