import pytest
from msgspec.structs import replace

from rules import engine
from rules.commands import Elapse, End, Start
from rules.deathwatch import GAME
from rules.dice import Seeded
from tests.rules.deathwatch.bench import DAY, HOUR, camp, fight, npc, pc

WEEK = 7 * DAY
MEDIC = {"skills": ["medicae"], "intelligence": 42}


@pytest.mark.parametrize(
    ("sheet", "level"),
    [
        *(({}, "unhurt"), ({"wounds": 12}, "light"), ({"wounds": 11}, "heavy")),
        *(({"critical": 1}, "critical"), ({"max_wounds": 5, "wounds": 0}, "heavy")),
    ],
)
def test_h1_levels(sheet, level):
    assert camp(a=pc(**sheet))["a"].level == level


def test_h1_after_critical_damage_one_is_heavily_wounded_until_a_wound_comes_back():
    bench = camp(a=pc(wounds=17, critical=1)).gm("a", "heal", amount=1, critical=True)
    assert bench["a"].level == "heavy"
    assert bench.gm("a", "heal", 1, amount="1d5")["a"].level == "light"


def test_h2_rest_heals_weekly_and_then_daily_as_forecast():
    bench = camp(a=pc(wounds=9)).act("a", "rest")
    assert bench.forecast("a") == ["Resting: +4 in 7 days", "Healed in 9 days"]
    assert GAME.due(bench.state.actor("a"), {}) == WEEK
    assert [bench.wait(span)["a"].wounds for span in (WEEK - 1, 1, DAY, DAY)] == [9, 13, 17, 20]
    assert GAME.due(bench.state.actor("a"), {}) is None


@pytest.mark.parametrize(("wounds", "span", "after"), [(15, 3 * DAY, 18), (5, 2 * WEEK, 7)])
def test_h2_the_active_heal_one_a_period(wounds, span, after):
    assert camp(a=pc(wounds=wounds)).wait(span)["a"].wounds == after


@pytest.mark.parametrize(("restart", "wounds"), [(False, [13, 13]), (True, [12, 16])])
def test_h2_starting_to_rest_starts_a_new_period_only_on_request(restart, wounds):
    bench = camp(a=pc(wounds=12)).wait(6 * HOUR).act("a", "rest", restart=restart)
    assert [bench.wait(span * HOUR)["a"].wounds for span in (18, 6)] == wounds


def test_h2_a_fight_or_getting_up_makes_the_period_active():
    bench = camp(a=pc(wounds=12)).act("a", "rest").wait(HOUR).do(Start(), [5]).do(End())
    assert bench.act("a", "rest").wait(23 * HOUR)["a"].wounds == 13
    assert bench.act("a", "stop_resting").wait(DAY)["a"].wounds == 14


def test_h2_entering_a_level_starts_a_period_and_a_wound_within_one_does_not():
    bench = camp(a=pc(wounds=15), b=pc(wounds=15)).wait(20 * HOUR)
    bench.gm("a", "apply_damage", amount=5).gm("b", "apply_damage", amount=9).wait(4 * HOUR)
    assert bench["a"].wounds == 15
    assert [bench.wait(span)["b"].wounds for span in (WEEK - 5 * HOUR, HOUR)] == [10, 11]


def test_h2_resting_heals_at_least_one():
    assert camp(a=pc(toughness=9, wounds=10)).act("a", "rest").wait(WEEK)["a"].wounds == 11


def test_h2_critical_damage_needs_both_rest_and_care():
    hurt = pc(wounds=0, critical=3)
    bench = camp(m=pc(**MEDIC), a=hurt, b=hurt, c=hurt).act("a", "rest").act("b", "rest")
    bench.act("m", "extended_care", patients=["b", "c"]).wait(WEEK, 99)
    assert [bench[each].critical for each in "abc"] == [3, 2, 3]
    # Two weeks for the critical damage, three at 4 a week to be light, and two days more.
    assert bench.forecast("b")[-1] == "Healed in 37 days, or sooner with care"
    assert (bench.wait(WEEK, 1)["b"].critical, bench["b"].wounds) == (0, 0)


@pytest.mark.parametrize(
    ("patient", "dice", "after"),
    [
        ({"wounds": 12}, [42], (16, 0, False)),
        ({"wounds": 11}, [42], (12, 0, False)),
        ({"wounds": 0, "critical": 2}, [42], (0, 1, False)),
        ({"wounds": 12}, [71], (12, 0, False)),
        ({"wounds": 12, "base_armour": 9}, [72], (11, 0, False)),
        ({"wounds": 0}, [72, 40], (0, 0, False)),
        ({"wounds": 5, "critical": 1}, [72, 41], (5, 1, True)),
    ],
)
def test_h3_first_aid(patient, dice, after):
    sheet = camp(m=pc(**MEDIC), a=pc(**patient)).act("m", "first_aid", *dice, patient="a")["a"]
    assert (sheet.wounds, sheet.critical, sheet.dead) == after


def test_h3_once_until_new_wounds_and_a_botch_is_not_one():
    bench = camp(m=pc(wounds=15, **MEDIC), a=pc()).act("m", "first_aid", 99, patient="m")
    assert bench.refusal("m", "first_aid", patient="m") == "already_treated"
    assert bench.refusal("m", "first_aid", patient="a") == "unhurt"
    assert bench.refusal("a", "first_aid", patient="m") == "untrained"
    bench.gm("m", "apply_damage", amount=5)
    assert bench.act("m", "first_aid", 1, patient="m")["m"].wounds == 17


@pytest.mark.parametrize(("order", "next_round"), [("mab", 2), ("amb", 3)])
def test_h3_it_takes_the_patients_turn_too(order, next_round):
    cast = {"m": pc(**MEDIC), "a": pc(1, wounds=15), "b": npc(50)}
    bench = fight(**{key: cast[key] for key in order})
    if bench.acting != "m":
        bench.end_turn()
    assert bench.act("m", "first_aid", 1, patient="a").until("a").state.fight.round == next_round


def test_h4_six_patients_cost_twenty_and_a_pass_doubles_the_healing():
    patients = {key: pc(wounds=8) for key in "abcdef"}
    bench = camp(m=pc(**MEDIC), **patients).act("a", "rest").act("b", "rest")
    bench.act("m", "extended_care", patients=list(patients)).wait(WEEK, 2, 23, 22, 99, 99, 99)
    assert (bench.rolls[0].target, bench.rolls[0].degrees) == (22, 2)
    assert [bench[each].wounds for each in "abcd"] == [18, 12, 10, 9]


def test_h4_the_healed_are_discharged_but_count_on_the_day():
    patients = {key: pc(wounds=19) for key in "abcd"} | {"e": pc(wounds=12)}
    bench = camp(m=pc(**MEDIC), **patients).act("m", "extended_care", patients=list(patients))
    assert [roll.target for roll in bench.wait(2 * DAY, *[99] * 6).rolls] == [32] * 5 + [42]
    assert (GAME.linked(bench["m"]), GAME.linked(bench["e"])) == (("e",), ("m",))
    assert not bench.act("m", "extended_care")["e"].carer


def test_h4_while_the_medic_is_away_the_usual_amount_heals():
    bench = camp(m=pc(**MEDIC), a=pc(wounds=0, critical=3)).act("a", "rest")
    bench.act("m", "extended_care", patients=["a"])
    bench.state = replace(bench.state, actors=bench.state.actors[1:])
    assert bench.wait(WEEK)["a"].critical == 2


@pytest.mark.parametrize("seed", range(5))
def test_thirty_days_in_one_jump_equal_thirty_jumps_of_a_day(seed):
    bench = camp(
        m=pc(fatigue=6, **MEDIC), a=pc(wounds=0, critical=2, max_fate=3, fate=0), b=pc(wounds=3)
    )
    bench.wait(2 * HOUR).act("a", "rest", restart=True).act("b", "overwatch")
    bench.act("m", "extended_care", patients=["a", "b"])
    whole = engine.resolve(bench.state, Elapse(30 * DAY), Seeded(seed))
    state, events, dice = bench.state, [], Seeded(seed)
    for _ in range(30):
        day = engine.resolve(state, Elapse(DAY), dice)
        state, events = day.state, events + [event.kind for event in day.events]
    assert (state, events) == (whole.state, [event.kind for event in whole.events])
    assert state.actor("a").sheet.critical == 0
