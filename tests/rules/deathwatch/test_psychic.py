import pytest

from tests.rules.deathwatch.bench import camp, fight, npc, pc

SIGHT = {"name": "Sight", "modifier": 5, "cost": "full"}


@pytest.mark.parametrize(
    ("level", "dice", "target", "told"),
    [
        ("fettered", [33], 55, []),
        ("unfettered", [34], 60, []),
        ("unfettered", [33, 74], 60, ["phenomenon"]),
        ("unfettered", [100, 75], 60, ["peril"]),
        ("push", [34, 1], 75, ["phenomenon"]),
    ],
)
def test_p1_the_level_sets_the_rating_and_the_risk(level, dice, target, told):
    bench = camp(a=pc(psy_rating=3, powers=[SIGHT])).act("a", "focus_power", *dice, level=level)
    assert (bench.rolls[0].target, [event.kind for event in bench.events[1:]]) == (target, told)


@pytest.mark.parametrize("roll", [90, 91])
def test_p1_ninety_one_always_fails(roll):
    bench = camp(a=pc(willpower=99, psy_rating=3, powers=[SIGHT])).act("a", "focus_power", roll)
    assert bench.rolls[0].success == (roll == 90)


def test_a24_a_power_has_its_own_cost_range_and_damage():
    bench = fight(
        a=pc(psy_rating=2, powers=["mind_lance", SIGHT]), b=npc(30, base_armour=5), c=npc(31)
    )
    assert bench.refusal("a", "focus_power", target="c") == "out_of_range"
    assert bench.act("a", "focus_power", 10, 6, 6)["b"].wounds == 13
    assert bench.refusal("a", "focus_power", power="sight") == "no_time_left"
    assert bench.until("b").refusal("b", "focus_power") == "not_a_psyker"


@pytest.mark.parametrize(("dice", "stunned"), [([20, 35], 1), ([40, 5], 0), ([46], 0)])
def test_p1_an_opposed_power_must_pass_and_win(dice, stunned):
    bench = fight(a=pc(psy_rating=2, powers=["dread"]), b=npc(9))
    assert bench.act("a", "focus_power", *dice)["b"].stunned == stunned
