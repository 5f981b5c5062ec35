import pytest

from rules import storage, views
from rules.commands import Join, Mark, Place, Start
from tests.rules.deathwatch.bench import RIFLE, SWORD, Bench, camp, command, fight, npc, pc

DODGES = {"defence": "dodge"}


def test_c1_a_round_is_six_seconds_so_a_minute_out_cold_is_ten_rounds():
    bench = fight(a=pc(), b=npc()).gm("b", "add_condition", condition="unconscious", amount=1)
    assert bench.until("b").state.fight.round == 11


def test_c2_the_surprised_neither_act_nor_react_in_the_first_round():
    bench = fight(b=npc(standing=DODGES), a=pc(), surprised="foes")
    assert bench.acting == "a"
    bench.act("a", "standard_attack", 5, 1, target="b").end_turn()
    assert (bench.state.fight.round, bench.acting) == (2, "b")
    assert bench.end_turn().act("a", "standard_attack", 5, 1, target="b").told("dodged")


def test_c3_ties_go_to_the_bonus_then_the_score_then_a_roll_off():
    bench = Bench(a=pc(agility=30), b=pc(), c=pc(agility=45), d=pc(), e=pc(agility=20))
    bench.do(Start(), [6, 5, 5, 5, 10, *(3, 3), *(2, 7)])
    assert [actor.id for actor in bench.state.order] == list("ecdba")


def test_c3_a_late_arrival_rolls_on_entering():
    late = storage.dump_actor(camp(c=npc()).state.actors[0])
    bench = fight(a=pc(), b=npc()).do(Join((late,)), [8])
    assert [actor.id for actor in bench.state.order] == list("acb")


def test_c4_a1_a_turn_is_two_halves_or_one_full_action():
    bench = fight(a=pc(), b=npc()).act("a", "standard_attack", 99, target="b")
    assert bench.refusal("a", "all_out_attack", target="b") == "no_time_left"
    assert bench.act("a", "called_shot").act("a", "standard_attack", 99, target="b").acting == "b"
    assert bench.refusal("a", "aim") == "not_your_turn"


def test_one_attack_per_turn():
    bench = fight({"one_attack_per_turn": True}, a=pc(), b=npc())
    bench.act("a", "standard_attack", 99, target="b")
    assert bench.refusal("a", "standard_attack", target="b") == "second_attack"
    assert bench.until("a").target("a", target="b") == 40


def test_c5_one_reaction_a_round_back_when_the_round_starts():
    bench = fight(a=pc(), b=npc(standing=DODGES))
    assert bench.act("a", "standard_attack", 5, 1, target="b").told("dodged")
    assert bench.act("a", "standard_attack", 5, 3, target="b").told("wounded")
    assert not bench["b"].reaction
    assert bench.end_turn()["b"].reaction


@pytest.mark.parametrize(("marked", "choices"), [(False, ["dodge"]), (True, ["dodge", "parry"])])
def test_c5_a_shot_is_parried_only_by_exception(marked, choices):
    bench = fight(b=npc(10), a=pc(parries_shots=marked, standing={"defence": "ask"}))
    bench.act("b", "standard_attack", 5, target="a")
    assert [each.value for each in bench.state.pending.question.choices] == [*choices, "none"]


@pytest.mark.parametrize(
    ("action", "args", "metres"),
    [
        ("move", {}, 4),
        ("move", {"length": "full"}, 8),
        ("run", {}, 24),
        ("tactical_advance", {}, 8),
    ],
)
def test_c6_a19_movement_ignores_unnatural_agility(action, args, metres):
    bench = fight(a=pc(unnatural_agility=2), b=npc(90)).act("a", action, to="toward:b", **args)
    assert bench.at("a") == (metres, 0)


def test_c7_only_pistols_fire_when_engaged_and_the_stunned_engage_nobody():
    bench = fight(a=pc(weapons=[RIFLE, "bolt_pistol"]), b=npc(2))
    assert bench.refusal("a", "standard_attack", target="b", weapon="rifle") == "only_pistols"
    assert bench.target("a", target="b", weapon="bolt_pistol") == 40
    assert bench.target("a", target="b", weapon="rifle", overrule=True) == 40
    bench.gm("b", "add_condition", condition="stunned")
    assert bench.target("a", target="b", weapon="rifle") == 60


def test_c7_walking_away_gives_each_engaged_enemy_an_attack():
    bench = fight(a=pc(), b=npc(), c=npc(0, 1), d=npc(0, -1, hidden=True))
    bench.act("a", "move", 5, 3, 99, to="at:-4,0")
    assert (len(bench.told("free_attack")), bench["a"].wounds, bench.at("a")) == (2, 17, (-4, 0))


def test_c7_a_parting_blow_that_fells_stops_the_move():
    bench = fight(a=pc(wounds=1), b=npc()).act("a", "move", 37, 2, to="away:b")
    assert (bench["a"].prone, bench.at("a")) == (True, (0, 0))


def test_a15_disengaging_is_a_safe_half_move():
    bench = fight(a=pc(), b=npc()).act("a", "disengage")
    assert (bench.at("a"), bench.acting) == ((-4, 0), "b")
    assert bench.refusal("b", "disengage") == "not_engaged"


def test_c7_reach_and_range_are_checked_only_on_a_map():
    cast = {"a": pc(), "b": npc(400), "c": npc(401)}
    bench = fight(**cast)
    assert bench.target("a", target="b") == 40
    assert bench.refusal("a", "standard_attack", target="c") == "out_of_range"
    assert bench.refusal("a", "standard_attack", target="b", weapon="sword") == "out_of_reach"
    bench = fight(mapped=False, **cast)
    assert [bench.target("a", target="c", weapon=each) for each in ("rifle", "sword")] == [40, 40]
    assert bench.act("a", "move").told("moved_unmapped")


@pytest.mark.parametrize("victim", "abc")
@pytest.mark.parametrize("during", "abc")
def test_c8_a_one_round_stun_costs_exactly_one_turn_wherever_one_stands(victim, during):
    bench = fight(a=pc(), b=npc(), c=npc(5)).until(during)
    taken = bench.gm(victim, "add_condition", condition="stunned").acting
    for _ in range(7):
        taken += bench.end_turn().acting
    usual = ("abc" * 4)["abc".index(during) :][:9]
    assert taken == usual.replace(victim, "", 1)


def test_c8_the_longer_condition_stands():
    bench = fight(a=pc(), b=npc())
    for rounds in (2, 3, 1):
        bench.gm("b", "add_condition", condition="stunned", amount=rounds)
    assert bench.until("b").state.fight.round == 4


def test_a16_c8_running_lasts_until_the_runners_next_turn():
    bench = fight(a=pc(), b=npc(25), c=npc(80)).act("a", "run", to="toward:b")
    assert bench.target("b", target="a") == 60
    assert bench.until("c").target("c", target="a") == 20
    assert bench.until("c").target("c", target="a") == 40


def test_a18_the_prone_must_stand_and_a_rider_moves_by_the_mount():
    bench = fight(a=pc(mount_agility=70), b=npc(90)).gm("a", "add_condition", condition="prone")
    assert bench.refusal("a", "move", to="toward:b") == "prone"
    bench.act("a", "stand_or_mount").act("a", "stand_or_mount")
    assert bench.refusal("b", "stand_or_mount") == "already_standing"
    assert bench.until("a").act("a", "move", to="toward:b").at("a") == (7, 0)


def test_a20_an_advance_keeps_the_cover_it_left_until_the_next_turn():
    bench = fight(a=pc(), b=npc(50)).do(Mark("m", "Wall", "at:0,1", 5))
    bench.act("a", "tactical_advance", to="toward:b")
    assert bench.act("b", "standard_attack", 5, 9, target="a")["a"].wounds == 17
    assert bench.until("b").act("b", "standard_attack", 5, 9, target="a")["a"].wounds == 9


@pytest.mark.parametrize(
    ("direction", "run_up", "roll", "target", "metres"),
    [
        *(("across", 7, 30, 50, 5), ("across", 40, 71, 70, 2)),
        *(("up", 0, 20, 40, 1), ("up", 3, 41, 40, 0.4)),
    ],
)
def test_a21_jumps(direction, run_up, roll, target, metres):
    bench = fight(a=pc(), b=npc(50))
    bench.act("a", "jump", roll, direction=direction, run_up=run_up, to="toward:b")
    assert (bench.rolls[0].target, bench.events[0].terms["metres"]) == (target, metres)
    assert bench.at("a") == (metres if direction == "across" else 0, 0)


def test_a25_readying_frees_the_hands_it_needs():
    bench = fight(a=pc(weapons=["bolter", "bolt_pistol", SWORD], gear=["Auspex"]), b=npc(9))

    def held():
        return [item.ready for item in (*bench["a"].weapons, *bench["a"].gear)]

    assert bench.refusal("a", "standard_attack", target="b", weapon="bolt_pistol") == "not_ready"
    bench.act("a", "ready", item="sword").act("a", "ready", item="bolt_pistol")
    assert held() == [False, True, True, False]
    bench.until("a").act("a", "ready", item="auspex", stow="bolt_pistol")
    assert held() == [False, False, True, True]


def test_a28_a_long_reload_carries_across_turns():
    bench = fight(a=pc(weapons=[{"name": "flamer", "ammo": 0}]), b=npc(9))
    assert bench.refusal("a", "standard_attack", target="b") == "no_ammunition"
    bench.act("a", "aim").act("a", "reload").until("a").act("a", "reload")
    assert (bench["a"].weapons[0].ammo, bench.acting) == (0, "b")
    bench.until("a").act("a", "reload")
    assert (bench["a"].weapons[0].ammo, bench["a"].halves) == (6, 1)
    assert bench.refusal("a", "reload") == "nothing_to_reload"


def test_a29_a_banked_half_action_is_used_out_of_turn_once():
    bench = fight(a=pc(), b=npc(9)).act("a", "delay").end_turn()
    bench.act("a", "delayed_action", 5, 5, target="b")
    assert (bench["b"].wounds, bench.acting) == (16, "b")
    assert bench.refusal("a", "delayed_action") == "nothing_banked"


def test_a29_the_bank_outlasts_the_round_but_not_the_next_turns_start():
    bench = fight(b=npc(9), a=pc()).until("a").act("a", "delay").end_turn()
    assert bench.target("a", "delayed_action") == 40
    assert bench.until("a").refusal("a", "delayed_action") == "nothing_banked"


def test_an_order_can_be_previewed_ahead_on_a_players_view():
    bench = fight(b=npc(9, base_armour=4), a=pc()).do(Place("b", "at:20,0"))
    ahead = views.as_if_their_turn(views.view(bench.state), "a")
    odds = views.preview(ahead, command("a", "semi_auto_burst", target="b"))
    assert (odds.target, odds.chance, odds.damage) == (50, 0.5, None)


def test_c8_a_runner_who_goes_down_is_no_longer_running():
    bench = fight(a=pc(), b=npc(80)).act("a", "run", to="toward:b")
    assert bench.gm("a", "add_condition", condition="unconscious").target("b", target="a") == 40
