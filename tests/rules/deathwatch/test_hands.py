"""Weapons that are put away, or newly added to a sheet (A25)."""

import pytest

from campaigns.words import words
from rules.commands import Edit
from tests.rules.deathwatch.bench import camp, fight, npc, pc

WARNING = "You would strike bare-handed: Chainsword is not in hand."


def notes(action, metres, weapons):
    bench = fight(a=pc(weapons=weapons, talents=["swift_attack"]), e=npc(metres))
    said = bench.odds("a", action, target="e").notes
    return [words("deathwatch", "en").say(note) for note in said]


@pytest.mark.parametrize(
    "action", ["charge", "standard_attack", "all_out_attack", "guarded_attack", "multiple_attacks"]
)
def test_a_blow_with_the_blade_put_away_is_warned_of(action):
    metres = 8 if action == "charge" else 1
    assert notes(action, metres, ["bolter", "combat_knife", "chainsword"]).count(WARNING) == 1
    assert "bare-handed" not in str(notes(action, metres, ["chainsword", "bolter"]))
    assert "bare-handed" not in str(notes(action, metres, ["bolter"]))


@pytest.mark.parametrize("action", ["stun", "grapple"])
def test_what_needs_no_blade_is_not_warned_of(action):
    assert WARNING not in notes(action, 1, ["bolter", "chainsword"])


def test_a6_a_charge_says_what_it_strikes_with():
    assert "Chainsword against e." in notes("charge", 8, ["chainsword"])


def test_a_second_weapon_of_a_name_does_not_take_the_state_of_the_first():
    bench = camp(a=pc(weapons=[{"name": "bolter", "ammo": 3, "jammed": True}]))
    bench.do(Edit("a", {"weapons": ["bolter", "bolter"]}))
    assert [(each.ammo, each.jammed) for each in bench["a"].weapons] == [(3, True), (28, False)]
    bench.do(Edit("a", {"weapons": ["bolter", "bolter"]}))
    assert [each.ammo for each in bench["a"].weapons] == [3, 28]
