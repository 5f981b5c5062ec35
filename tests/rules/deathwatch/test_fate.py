import pytest

from rules.commands import Create, End, Start
from tests.rules.deathwatch.bench import DAY, HOUR, USUAL, Bench, camp, fight, npc, pc


@pytest.mark.parametrize(("face", "points"), [(1, 3), (3, 5), (5, 5)])
def test_f1_starting_fate_is_rolled_and_at_most_five(face, points):
    bench = Bench().do(Create("a", "a", True, USUAL | {"max_fate": None}), [face])
    assert (bench["a"].fate, bench["a"].max_fate) == (points, points)


def test_f2_an_aimed_miss_rerolled_keeps_its_target_and_its_victim_may_react():
    bench = fight(a=pc(max_fate=3), b=npc(10, standing={"defence": "dodge"}))
    bench.act("a", "aim").act("a", "standard_attack", 90, target="b")
    bench.tempt(bench.rolls[0], "reroll", 50, 99, 5)
    first, second, dodge, _ = bench.rolls
    assert (first.total, second.total, second.target, second.replaces) == (90, 50, 50, first.key)
    assert (dodge.purpose, second.offers) == ("dodge", ())
    assert (bench["a"].fate, bench["a"].weapons[0].ammo, bench["b"].wounds) == (2, 29, 16)


def test_f2_damage_can_be_rerolled_and_the_new_result_stands_even_if_worse():
    bench = fight(a=pc(max_fate=1), b=npc(10)).act("a", "standard_attack", 5, 9, target="b")
    assert bench["b"].wounds == 12
    assert bench.tempt(bench.rolls[1], "reroll", 2)["b"].wounds == 19


def test_f2_a_reroll_never_borrows_the_next_attacks_die():
    bench = fight(a=pc(max_fate=2, talents=["swift_attack"]), b=npc())
    bench.act("a", "multiple_attacks", 91, 92, target="b").tempt(bench.rolls[1], "reroll", 93)
    assert [r.total for r in bench.tempt(bench.rolls[0], "reroll", 94).rolls] == [91, 94, 92, 93]


def test_f2_plus_ten_is_for_skills_and_a_degree_for_passes():
    bench = camp(a=pc(max_fate=3, skills=["climb"]))
    assert bench.act("a", "use_skill", 45, test="ws").rolls[0].offers == ("reroll",)
    assert bench.act("a", "use_skill", 45, test="climb").rolls[0].offers == ("reroll", "plus_ten")
    better = bench.tempt(bench.rolls[0], "plus_ten").rolls[-1]
    assert (better.target, better.success, better.rejudged) == (50, True, True)
    assert bench.tempt(better, "degree").rolls[-1].degrees == 1
    assert bench["a"].fate == 1


def test_f2_one_more_degree_adds_a_burst_hit():
    bench = fight(a=pc(max_fate=1), b=npc(10))
    bench.act("a", "full_auto_burst", 60, 1, 1, target="b", fate="degree")
    assert len(bench.locations) == 2


@pytest.mark.parametrize(
    ("plan", "dice", "success", "left"),
    [
        *(("reroll", [41, 40], True, 1), ("reroll", [40], True, 2)),
        *(("plus_ten", [50], True, 1), ("plus_ten", [51], False, 2)),
        *(("rescue", [50], True, 1), ("rescue", [51, 99], False, 1)),
        *(("ten_first", [50], True, 1), ("degree", [41], False, 2), (None, [41], False, 2)),
    ],
)
def test_f2_fate_in_advance_is_spent_only_when_it_applies(plan, dice, success, left):
    bench = camp(a=pc(max_fate=2, skills=["climb"])).act(
        "a", "use_skill", *dice, test="climb", fate=plan
    )
    assert (bench.rolls[-1].success, bench["a"].fate) == (success, left)


def test_f2_ask_me_holds_the_attack_until_answered():
    bench = fight(a=pc(max_fate=1), b=npc(10)).act(
        "a", "standard_attack", 77, target="b", fate="ask"
    )
    assert bench.state.pending.question.default == "keep"
    assert bench.answer("a", "reroll", 7, 6)["b"].wounds == 15


def test_f2_no_fate_no_offers():
    bench = fight(a=pc(), b=npc(10)).act("a", "standard_attack", 77, target="b", fate="reroll")
    assert [roll.offers for roll in bench.rolls] == [()]


@pytest.mark.parametrize(
    ("order", "face", "total"), [("low", 5, 14), ("low", 6, 10), ("always", 9, 14), ("never", 2, 6)]
)
def test_f2_the_initiative_die_counts_as_ten(order, face, total):
    bench = Bench(a=pc(max_fate=1, standing={"fate_initiative": order}), b=npc()).do(
        Start(), [face, 1]
    )
    assert (bench.state.actor("a").rank[0], bench["a"].fate) == (total, int(total != 14))


def test_f2_healing_stops_at_the_maximum_and_leaves_critical_damage():
    bench = camp(a=pc(max_fate=2, wounds=0, critical=2, max_wounds=12))
    assert bench.act("a", "spend_fate", 7)["a"].wounds == 7
    bench.act("a", "spend_fate", 9)
    assert (bench["a"].wounds, bench["a"].critical) == (12, 2)
    assert bench.refusal("a", "spend_fate") == "no_fate"


def test_f2_a_stun_is_shaken_off_out_of_turn_or_by_standing_order():
    bench = fight(b=npc(), a=pc(max_fate=1), c=pc(max_fate=1, standing={"fate_stunned": "always"}))
    for each in "ac":
        bench.gm(each, "add_condition", condition="stunned", amount=3)
    assert (bench["a"].stunned, bench["c"].stunned, bench["c"].fate) == (3, 0, 0)
    assert not bench.act("a", "spend_fate", use="recover")["a"].stunned


def test_f2_a_standing_order_rescues_a_dodge_by_ten_but_rerolls_a_parry():
    for defence, dice in (("dodge", [25]), ("parry", [45, 40])):
        orders = {"defence": defence, "fate_defence": "always"}
        bench = fight(b=npc(), a=pc(max_fate=1, standing=orders))
        bench.act("b", "standard_attack", 5, *dice, target="a")
        assert (bench["a"].wounds, bench["a"].fate) == (20, 0)


def test_f3_the_fight_goes_on_while_a_death_awaits_the_choice_to_burn():
    bench = fight(b=npc(), a=pc(max_fate=2, fate=0), c=pc(5))
    bench.gm("a", "apply_damage", amount=50, ignore_armour=True)
    assert bench.state.questions[0].default is None
    assert bench.end_turn().acting == "c"
    saved = bench.answer("a", "burn")["a"]
    assert (saved.dead, saved.max_fate, saved.critical, saved.unconscious) == (False, 1, 8, True)
    assert bench.until("b").refusal("b", "standard_attack", target="a") == "out_of_the_fight"
    assert not bench.do(End()).wait(HOUR)["a"].down


def test_f3_burning_cuts_the_points_in_hand_and_needs_a_maximum():
    burns = {"burn_fate": "always"}
    bench = camp(a=pc(max_fate=2, standing=burns), b=pc(standing=burns), c=pc(max_fate=1))
    for each in "abc":
        bench.gm(each, "apply_damage", amount=99, location="head", damage_type="explosive")
    assert (bench["a"].fate, bench["a"].critical, bench["b"].dead) == (1, 5, True)
    assert bench.answer("c", "die")["c"].dead


def test_f4_a_point_comes_back_each_period():
    bench = camp(a=pc(max_fate=3)).wait(5 * DAY)
    for _ in range(2):
        bench.act("a", "use_skill", 99, 99, test="ws", fate="reroll").wait(HOUR)
    assert bench.forecast("a") == ["+1 Fate in 22 hours"]
    assert [bench.wait(span)["a"].fate for span in (22 * HOUR - 1, 1, DAY, DAY)] == [1, 2, 3, 3]


@pytest.mark.parametrize(("hours", "points"), [(6, 4), (0, 0)])
def test_f4_fate_hours_sets_the_period(hours, points):
    assert camp({"fate_hours": hours}, a=pc(max_fate=5, fate=0)).wait(DAY)["a"].fate == points


def test_f4_a_new_mission_returns_what_was_spent_and_only_the_gm_what_was_burnt():
    bench = camp(a=pc(max_fate=4, fate=0, standing={"burn_fate": "always"}))
    assert bench.refusal("a", "restore_fate", leave=True) == "no_fate_burnt"
    bench.gm("a", "add_condition", condition="dead")
    assert bench.gm("a", "return_fate")["a"].fate == 1
    assert bench.gm("a", "new_mission")["a"].fate == 3
    assert bench.refusal("a", "restore_fate") == "gm_only"
    assert bench.gm("a", "restore_fate")["a"].max_fate == 4
