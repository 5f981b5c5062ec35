import pytest

from rules.commands import Edit
from rules.deathwatch import GAME, check
from rules.deathwatch.rolling.checks import contest, targets
from rules.state import Bonus
from tests.rules.deathwatch.bench import HOUR, camp, fight, npc, pc


@pytest.mark.parametrize(
    ("target", "roll", "success", "degrees"),
    [
        *((45, 45, True, 0), (45, 36, True, 0), (45, 35, True, 1), (45, 1, True, 4)),
        *((45, 46, False, 0), (45, 54, False, 0), (45, 55, False, 1), (40, 45, False, 0)),
        *((100, 100, True, 0), (0, 1, False, 0), (-20, 1, False, 2)),
    ],
)
def test_t1_t5_a_roll_is_judged_by_its_margin(target, roll, success, degrees):
    judged = check(target=target, roll=roll)
    assert (judged.success, judged.degrees) == (success, degrees)


def test_t2_an_untrained_basic_skill_is_halved_before_modifiers():
    bench = camp(a=pc(agility=41)).act("a", "use_skill", 30, test="dodge", difficulty="ordinary")
    assert (bench.rolls[0].target, bench.rolls[0].success) == (30, True)


def test_t2_an_advanced_skill_needs_training_in_its_speciality():
    lore = {"name": "forbidden_lore", "speciality": "Xenos", "mastery": 20}
    bench = camp(a=pc(skills=[lore]))
    assert bench.target("a", "use_skill", test="forbidden_lore:xenos") == 60
    assert bench.refusal("a", "use_skill", test="forbidden_lore:warp") == "untrained"
    assert bench.refusal("a", "use_skill", test="medicae") == "untrained"
    assert bench.refusal("a", "use_skill", test="juggling") == "no_such_test"


def test_t2_custom_skills_are_tested_like_any_other():
    skill = {
        "name": "Tañer",
        "characteristic": "fellowship",
        "advanced_skill": True,
        "cost": "full",
    }
    bench = fight({"custom_skills": [skill]}, a=pc(fellowship=55, skills=["taner"]), b=npc())
    assert bench.act("a", "use_skill", 55, test="taner").rolls[0].success
    assert bench.acting == "b"
    assert bench.refusal("b", "use_skill", test="taner") == "untrained"


def test_t3_the_ladder_makes_easy_things_easier():
    ladder = ("easy", "routine", "ordinary", "moderate", "tricky", "hard", "very_hard")
    bench = camp(a=pc())
    found = [bench.target("a", "use_skill", test="agility", difficulty=step) for step in ladder]
    assert found == [70, 60, 50, 40, 30, 20, 10]


def test_t4_gear_adds_its_tens_after_unnatural_multiplies():
    bench = camp(a=pc(strength=41, unnatural_strength=2, agility=39, armour=["powered_armour"]))
    assert [bench["a"].bonus(key) for key in ("strength", "agility", "ws", "bs")] == [10, 3, 0, 0]
    assert bench.target("a", "use_skill", test="strength") == 61


@pytest.mark.parametrize(
    ("mine", "theirs", "bonuses", "outcome"),
    [
        (40, 41, (1, 9), (1, 0)),
        (10, 25, (1, 9), (1, 2)),
        (55, 75, (1, 9), (1, 2)),
        (65, 25, (9, 1), (-1, 3)),
        (35, 32, (4, 3), (1, 0)),
        (35, 32, (0, 0), (0, 0)),
    ],
)
def test_t6_contests(mine, theirs, bonuses, outcome):
    assert contest(check(40, mine), check(40, theirs), *bonuses) == outcome


def test_t6_an_opposed_test_can_set_one_skill_against_another():
    bench = camp(a=pc(skills=["deceive"]), b=npc(perception=60))
    bench.act("a", "use_skill", 38, 31, test="deceive", opponent="b", opposed_by="scrutiny")
    assert [roll.target for roll in bench.rolls] == [40, 30]
    assert bench.told("contest_won")[0].actor.id == "a"


def test_t6_a_tied_contest_of_weapon_skill_has_no_winner():
    bench = fight(a=pc(ws=49), b=npc(ws=30)).act("a", "feint", 45, 25, target="b")
    assert bench.told("contest_tied")
    assert not bench["a"].feinted


def test_t7_an_extended_test_keeps_its_progress_and_takes_its_time():
    bench = camp(a=pc())
    bench.gm(
        "a", "set_task", name="The vault", test="logic", difficulty="easy", passes=2, minutes=60
    )
    assert bench.act("a", "use_skill", 50, test="task:the_vault").rolls[0].target == 50
    assert bench.forecast("a") == ["The vault: 1 of 2; next attempt in 1 hour"]
    assert (
        bench.wait(HOUR - 1).refusal("a", "use_skill", test="task:the_vault") == "attempt_under_way"
    )
    assert bench.wait(1).told("task_ready")
    bench.act("a", "use_skill", 51, test="task:the_vault").wait(HOUR)
    assert bench.act("a", "use_skill", 1, test="task:the_vault").told("task_done")
    assert not bench["a"].tasks


def test_t7_attempts_run_out_and_the_gm_can_call_a_task_off():
    bench = camp(a=pc()).gm("a", "set_task", name="x", test="agility", passes=1, attempts=2)
    bench.act("a", "use_skill", 99, test="task:x")
    assert bench.act("a", "use_skill", 99, test="task:x").told("task_failed")
    bench.gm("a", "set_task", name="y", test="agility").gm(
        "a", "set_task", name="y", test="ws", passes=0
    )
    assert not bench["a"].tasks


def test_t8_two_trained_adjacent_helpers_give_twenty_and_pay_for_it():
    climber = {"skills": ["climb"]}
    bench = fight(
        a=pc(**climber),
        b=pc(0, 1, **climber),
        c=pc(1, 0, **climber),
        d=pc(1, 1),
        e=pc(9, **climber),
    )

    def refusal(*helpers, test="climb", **more):
        return bench.refusal("a", "use_skill", test=test, helpers=helpers, **more)

    assert refusal("b") == "needs_leave"
    assert refusal("d", leave=True) == "helper_untrained"
    assert refusal("e", leave=True) == "out_of_reach"
    assert refusal("b", "c", "e", leave=True) == "too_many_helpers"
    assert refusal("b", leave=True, hazard=True) == "no_help"
    assert refusal("b", leave=True, cost="free") == "no_help"
    assert refusal("b", leave=True, test="dodge") == "no_help"
    assert bench.gm("a", "use_skill", 60, test="climb", helpers=["b", "c"]).rolls[0].target == 60
    assert bench.until("b")["b"].halves == 1


def test_a30_a_test_is_a_half_action_unless_the_gm_asked_or_allowed():
    bench = fight(a=pc(), b=npc()).act("a", "use_skill", 50, test="search")
    assert bench["a"].halves == 1
    assert bench.refusal("a", "use_skill", test="search", cost="free") == "needs_leave"
    bench.gm("a", "use_skill", 50, test="search", cost="free").act("a", "aim")
    bench.act("a", "use_skill", 50, test="awareness", asked=True)
    assert (bench.acting, bench["a"].aim) == ("b", 10)


def test_r1_w2_awards_talents_gear_and_the_action_all_modify_a_named_test():
    bench = camp(
        a=pc(
            skills=["awareness"],
            talents=[{"name": "Keen", "test": "awareness", "modifier": 10}],
            gear=[{"name": "Auspex", "test": "awareness", "modifier": 20}],
        )
    )
    bench.mark("a", bonuses=(Bonus("Laurel", "awareness", 5), Bonus("Skull", "ws", 3)))
    roll = bench.act("a", "use_skill", 50, test="awareness", modifier=-7, label="Fog").rolls[0]
    assert roll.target == 68
    assert {f.label for f in roll.figures} == {
        "@field.perception",
        "Keen",
        "Auspex",
        "Laurel",
        "Fog",
    }
    shown = {key: target for key, _, target in targets(bench.state.actor("a"), {})}
    assert (shown["awareness"], shown["ws"], shown["climb"]) == (75, 43, 20)


def test_r1_renown_has_five_ranks_and_experience_is_spent():
    experience, renown = GAME.ledgers
    assert experience.spendable
    assert [start for start, _ in renown.ranks] == [0, 20, 40, 60, 80]


@pytest.mark.parametrize(("capped", "up", "down"), [(False, 120, -40), (True, 100, -20)])
def test_modifier_cap(capped, up, down):
    bench = camp({"modifier_cap": capped}, a=pc())
    assert bench.target("a", "use_skill", test="ws", difficulty="easy", modifier=50) == up
    assert bench.target("a", "use_skill", test="ws", difficulty="very_hard", modifier=-50) == down


def test_d6_any_fatigue_costs_ten():
    bench = camp(a=pc()).do(Edit("a", {"fatigue": 3}))
    assert bench.target("a", "use_skill", test="willpower") == 30
