"""Which row of a sheet's skills counts for a test, and what the card calls it (T2)."""

import pytest

from campaigns.words import words
from rules.deathwatch import GAME
from tests.rules.deathwatch.bench import DAY, camp, fight, npc, pc

ASTARTES = {"name": "medicae", "speciality": "Astartes", "mastery": 10}
ASSAULT = {"name": "tactics", "speciality": "Assault", "mastery": 10}
RECON = {"name": "tactics", "speciality": "Recon", "mastery": 20}
EN, ES = words("deathwatch", "en"), words("deathwatch", "es")


def listed(bench, which):
    details = GAME.details(bench.state.actor("a"), bench.state.options)
    return [(key, EN.say(label), target) for key, label, target in details[which]]


@pytest.mark.parametrize("test", ["medicae", "medicae:astartes"])
def test_a_speciality_outside_a_group_is_only_a_note(test):
    bench = camp(a=pc(skills=[ASTARTES]))
    assert bench.target("a", "use_skill", test=test) == 50
    assert listed(bench, "trained") == [("medicae", "Medicae (Astartes)", 50)]


def test_h3_h4_t8_a_medic_with_a_note_treats_tends_and_helps():
    bench = camp(a=pc(skills=[ASTARTES]), b=pc(wounds=12, skills=["medicae"]))
    assert bench.target("a", "first_aid", patient="b") == 50
    assert bench.target("b", "use_skill", test="medicae", helpers=["a"], leave=True) == 50
    bench.act("a", "extended_care", patients=["b"]).wait(DAY, 50)
    assert (bench.rolls[0].target, bench["b"].wounds) == (50, 14)


def test_a26_dodge_with_a_note_is_still_dodge():
    skills = [{"name": "dodge", "speciality": "Shots"}]
    bench = fight(e=npc(), a=pc(skills=skills, standing={"defence": "dodge"}))
    bench.act("e", "standard_attack", 10, 40, target="a", weapon="sword")
    assert (bench.rolls[1].target, bench["a"].wounds) == (40, 20)
    assert "dodge" not in [key for key, *_ in listed(bench, "untrained")]
    bench.gm("a", "add_condition", condition="prone").until("a")
    assert bench.target("a", "use_skill", test="dodge:shots") == 20


@pytest.mark.parametrize(("group", "target"), [(False, 40), (True, None)])
def test_a_campaigns_own_skill_says_whether_it_is_a_group(group, target):
    own = {"name": "Rites", "characteristic": "willpower", "advanced_skill": True}
    options = {"custom_skills": [own | {"skill_group": group}]}
    bench = camp(options, a=pc(skills=[{"name": "rites", "speciality": "Mars"}]))
    if target:
        assert bench.target("a", "use_skill", test="rites") == target
    else:
        assert bench.refusal("a", "use_skill", test="rites") == "untrained"
    assert bench.act("a", "use_skill", 1, test="rites:mars").rolls[0].label == "Rites (Mars)"


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_rows_of_one_skill_the_better_counts(order):
    rows = ["dodge", {"name": "dodge", "mastery": 20}, ASSAULT | {"mastery": 0}, ASSAULT][::order]
    bench = camp(a=pc(skills=rows))
    assert bench.target("a", "use_skill", test="dodge") == 60
    assert bench.target("a", "use_skill", test="tactics:assault") == 50
    assert sorted(listed(bench, "trained")) == [
        ("dodge", "Dodge", 60),
        ("tactics:assault", "Tactics (Assault)", 50),
    ]


@pytest.mark.parametrize(
    ("theirs", "opposed_by", "target"),
    [
        ([ASSAULT], "tactics", 50),
        ([ASSAULT, RECON], "tactics", 60),
        ([ASSAULT, RECON], None, 50),
        (["tactics"], None, 40),
        ([RECON], None, 20),
        ([], "tactics", 20),
    ],
)
def test_t6_an_opponent_resists_with_the_group_skill_that_they_have(theirs, opposed_by, target):
    bench = camp(a=pc(skills=[ASSAULT]), e=npc(skills=theirs))
    bench.act("a", "use_skill", 9, 9, test="tactics:assault", opponent="e", opposed_by=opposed_by)
    assert [roll.target for roll in bench.rolls] == [50, target]
    # What an NPC's roll is called must not tell whether it is trained, or in what.
    assert EN.say(bench.rolls[1].label) == ("Tactics" if opposed_by else "Tactics (Assault)")


def test_a_card_names_the_speciality_in_the_readers_language():
    bench = camp(a=pc(skills=[ASSAULT])).act("a", "use_skill", 9, test="tactics:assault")
    assert EN.event(bench.events[0]) == "a passes a test of Tactics (Assault)."
    assert ES.say(bench.rolls[0].label) == "Táctica (Assault)"
    bench.gm("a", "set_task", name="Plan", test="tactics:assault")
    assert EN.event(bench.events[0]) == "a takes on “Plan”: 3 passes of Tactics (Assault)."
