"""The scenario player itself. The games' own scenarios run in test_scenarios.py."""

import copy
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import scenario
from rules.state import FORMAT
from rules.values import Refusal

MANUAL = Path(__file__).parents[2] / "docs" / "scenarios.md"
EXAMPLE = yaml.safe_load(re.search(r"```yaml\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1])


def failures(document):
    return [each for played in scenario.play(scenario.read(document)) for each in played.failures]


def test_the_manuals_example_plays_as_it_says():
    assert len(list(scenario.play(scenario.read(EXAMPLE)))) == len(EXAMPLE["steps"])
    assert failures(EXAMPLE) == []


@pytest.mark.parametrize(
    "change",
    [
        {"expect": {"round": 2}},
        {"expect": {"acting": ["louse"]}},
        {"expect": {"order": ["louse", "ana"]}},
        {"expect": {"question": {"kind": "defence"}}},
        {"expect": {"sheets": {"ana": {"hp": 1}}}},
        {"expect": {"sheets": {"ana": {"no_such": 1}}}},
        {"expect": {"sheets": {"nobody": {"hp": 1}}}},
        {"expect": {"at": {"ana": [5, 5]}}},
        {"expect": {"rolls": [{"purpose": "initiative", "success": False}]}},
        {"expect": {"events": [{"kind": "round"}, {"kind": "fight_started"}]}},
        {"expect": {"no_events": ["round"]}},
        {"expect": {"refused": "no_fight"}},
        {"dice": [5, 5]},
        {"dice": []},
    ],
    ids=str,
)
def test_an_expectation_that_does_not_hold_is_reported(change):
    assert failures(EXAMPLE | {"steps": [EXAMPLE["steps"][0] | change]})


@pytest.mark.parametrize(
    ("document", "code"),
    [
        ("text", "bad_scenario"),
        (EXAMPLE | {"format": FORMAT + 1}, "unknown_format"),
        (EXAMPLE | {"system": "chess"}, "unknown_system"),
        (EXAMPLE | {"stepz": []}, "bad_scenario"),
        (EXAMPLE | {"title": "\ud800", "system": "\ud800"}, "bad_scenario"),
        (EXAMPLE | {"options": {"flying": True}}, "unknown_field"),
        (EXAMPLE | {"characters": {"ana": {"at": [float("nan"), 0]}}}, "no_such_place"),
    ],
    ids=range(7),
)
def test_a_bad_document_is_refused(document, code):
    with pytest.raises(Refusal, match=code):
        failures(document)


WORDS = st.sampled_from(
    "ana louse attack move start end join leave edit elapse replay create place mark answer "  # noqa: SIM905
    "damage end_turn do actor actors with to target hours hp level at:1,1 toward:ana 1d6".split()
)
ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.dates()
    | WORDS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(WORDS | st.integers(), inner, max_size=3)
    ),
    max_leaves=5,
)
STEPS = st.fixed_dictionaries(
    {"do": WORDS},
    optional={"actor": WORDS, "with": st.dictionaries(WORDS, ANYTHING, max_size=2)},
)


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.data())
def test_any_document_gives_a_result_or_a_refusal(data):
    document = copy.deepcopy(EXAMPLE)
    if data.draw(st.booleans()):
        places = list(slots(document))
        node, key = places[data.draw(st.integers(0, len(places) - 1))]
        node[key] = data.draw(ANYTHING)
    else:
        document["steps"].insert(data.draw(st.integers(0, 3)), data.draw(STEPS))
    try:
        found = failures(document)
    except Refusal as refusal:
        found = [refusal.code]
    assert all(isinstance(each, str) for each in found)
