"""The chain, tried with changes that never happened: as if format 1 had stored other names."""

import copy

import pytest

from campaigns.words import words
from rules import games, scenario, storage, upgrades
from rules.commands import Join
from rules.upgrades import changes
from rules.upgrades.steps import Step
from rules.values import Refusal

RENAME = changes.rename("hit_points", "wounds")


@pytest.fixture
def add_step(monkeypatch):
    def add(kinds, change, system="", format=2):
        step = Step(format, tuple(kinds.split()), change, (), system)
        monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, step])

    return add


def old_state(system="deathwatch", **sheet):
    actor = {"id": "a", "name": "Aldo", "sheet": sheet}
    return {"format": 1, "system": system, "actors": [actor]}


def test_a_renamed_field_is_refused_rather_than_read_as_zero():
    with pytest.raises(Refusal, match="hit_points"):
        storage.load_actor(
            games.get("deathwatch"), {"format": 1} | old_state(hit_points=7)["actors"][0]
        )


def test_a_step_reaches_a_sheet_wherever_it_is_kept(add_step):
    add_step("sheet", RENAME)
    stored = old_state(hit_points=7)
    question = {"key": "k", "kind": "k", "owner": "a", "prompt": {"key": "k"}, "choices": []}
    join = {"do": "join", "actors": [{"format": 1} | stored["actors"][0]]}
    waiting = {"question": question, "actors": stored["actors"], "command": join}
    stored["pending"] = waiting | {"fight": None, "faces": {}, "told": 0}
    untouched = copy.deepcopy(stored)
    state = storage.load_state(stored)
    assert (state.format, stored) == (upgrades.FORMAT, untouched)
    assert [each.actors[0].sheet.wounds for each in (state, state.pending)] == [7, 7]
    assert state.pending.command["actors"][0]["sheet"] == {"wounds": 7}
    assert storage.load_command(join, 1, "deathwatch") == Join(
        tuple(state.pending.command["actors"])
    )


def test_an_old_character_keeps_the_default_it_was_made_with(add_step):
    def strength(stored):
        return storage.load_state(stored).actors[0].sheet.strength

    add_step("sheet", changes.fill("strength", 99), "extincion")
    assert strength(old_state("extincion")) == 99
    assert strength(old_state("extincion", strength=12)) == 12
    today = old_state("extincion") | {"format": upgrades.FORMAT}
    assert strength(today) == games.get("extincion").sheet().strength != 99
    assert storage.load_state(old_state("deathwatch")).actors[0].sheet.strength == 0


def test_options_that_were_all_left_out_keep_their_old_default_too(add_step):
    add_step("options", changes.fill("jams", True))
    assert storage.load_state(old_state()).options == {"jams": True}


def test_a_step_reaches_into_a_sheets_rows(add_step):
    add_step("sheet", changes.in_rows("weapons", changes.rename("reach", "range")))
    add_step("sheet", changes.drop("mood"))
    state = storage.load_state(old_state(weapons=[{"name": "Rifle", "reach": 90}], mood="grim"))
    assert state.actors[0].sheet.weapons[0].range == 90


def test_an_old_card_gains_the_term_that_its_wording_now_needs(add_step):
    add_step("event", changes.add_term("round", "n", 1))
    stored = [{"kind": "round"}, {"kind": "round", "terms": {"n": 4}}, {"kind": "fight_ended"}]
    events = storage.load_events(stored, 1, "deathwatch")
    assert [words("deathwatch", "en").event(each)[-1] for each in events[:2]] == ["1", "4"]
    assert events[2].terms == {}


def test_formats_apply_in_order_and_each_only_once(add_step):
    add_step("sheet", lambda sheet: {"n": sheet["n"] + 1})
    add_step("sheet", lambda sheet: {"n": sheet["n"] * 10}, format=3)
    row = {"actor": {"format": 1, "sheet": {"n": 1}}}
    half = upgrades.upgrade("characters.sheet", row, 1, "", to=2)
    whole = upgrades.upgrade("characters.sheet", row, 1, "", to=3)
    assert (half["actor"]["sheet"], whole["actor"]["sheet"]) == ({"n": 2}, {"n": 20})
    assert upgrades.upgrade("characters.sheet", half, 2, "", to=3) == whole
    assert upgrades.upgrade("characters.sheet", whole, 1, "", to=3) == whole


def test_an_old_scenario_plays(add_step):
    add_step("values", RENAME)
    edit = {"do": "edit", "actor": "a", "with": {"hit_points": 3}}
    document = {
        "format": 1,
        "system": "deathwatch",
        "characters": {"a": {"sheet": {"max_wounds": 9, "hit_points": 7}}},
        "steps": [edit | {"expect": {"sheets": {"a": {"hit_points": 3}}}}],
    }
    (played,) = scenario.play(scenario.read(document))
    assert (played.failures, played.state.actors[0].sheet.wounds) == ((), 3)


@pytest.mark.parametrize("format", [0, upgrades.FORMAT + 1, "1", None, [1]])
def test_only_a_format_that_never_was_is_refused(format):
    with pytest.raises(Refusal, match="unknown_format"):
        storage.load_state(old_state() | {"format": format})
