import pytest

from rules import storage, views
from rules.commands import Join, Mark, Place, Start
from tests.rules.deathwatch.bout import RIFLE, SWORD, Bout, camp, command, fight, npc, pc

DODGES = {"defence": "dodge"}


def test_c1_a_round_is_six_seconds_so_a_minute_out_cold_is_ten_rounds():
    bout = fight(a=pc(), b=npc()).gm("b", "add_condition", condition="unconscious", amount=1)
    assert bout.until("b").state.fight.round == 11


def test_c2_the_surprised_neither_act_nor_react_in_the_first_round():
    bout = fight(b=npc(standing=DODGES), a=pc(), surprised="foes")
    assert bout.acting == "a"
    bout.act("a", "standard_attack", 5, 1, target="b").end_turn()
    assert (bout.state.fight.round, bout.acting) == (2, "b")
    assert bout.end_turn().act("a", "standard_attack", 5, 1, target="b").told("dodged")


def test_c3_ties_go_to_the_bonus_then_the_score_then_a_roll_off():
    bout = Bout(a=pc(agility=30), b=pc(), c=pc(agility=45), d=pc(), e=pc(agility=20))
    bout.do(Start(), [6, 5, 5, 5, 10, *(3, 3), *(2, 7)])
    assert [actor.id for actor in bout.state.order] == list("ecdba")


def test_c3_a_late_arrival_rolls_on_entering():
    late = storage.dump_actor(camp(c=npc()).state.actors[0])
    bout = fight(a=pc(), b=npc()).do(Join((late,)), [8])
    assert [actor.id for actor in bout.state.order] == list("acb")


def test_c4_a1_a_turn_is_two_halves_or_one_full_action():
    bout = fight(a=pc(), b=npc()).act("a", "standard_attack", 99, target="b")
    assert bout.refusal("a", "all_out_attack", target="b") == "no_time_left"
    assert bout.act("a", "called_shot").act("a", "standard_attack", 99, target="b").acting == "b"
    assert bout.refusal("a", "aim") == "not_your_turn"


def test_one_attack_per_turn():
    bout = fight({"one_attack_per_turn": True}, a=pc(), b=npc())
    bout.act("a", "standard_attack", 99, target="b")
    assert bout.refusal("a", "standard_attack", target="b") == "second_attack"
    assert bout.until("a").target("a", target="b") == 40


def test_c5_one_reaction_a_round_back_when_the_round_starts():
    bout = fight(a=pc(), b=npc(standing=DODGES))
    assert bout.act("a", "standard_attack", 5, 1, target="b").told("dodged")
    assert bout.act("a", "standard_attack", 5, 3, target="b").told("wounded")
    assert not bout["b"].reaction
    assert bout.end_turn()["b"].reaction


@pytest.mark.parametrize(("marked", "choices"), [(False, ["dodge"]), (True, ["dodge", "parry"])])
def test_c5_a_shot_is_parried_only_by_exception(marked, choices):
    bout = fight(b=npc(10), a=pc(parries_shots=marked, standing={"defence": "ask"}))
    bout.act("b", "standard_attack", 5, target="a")
    assert [each.value for each in bout.state.pending.question.choices] == [*choices, "none"]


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
    bout = fight(a=pc(unnatural_agility=2), b=npc(90)).act("a", action, to="toward:b", **args)
    assert bout.at("a") == (metres, 0)


def test_c7_only_pistols_fire_when_engaged_and_the_stunned_engage_nobody():
    bout = fight(a=pc(weapons=[RIFLE, "bolt_pistol"]), b=npc(2))
    assert bout.refusal("a", "standard_attack", target="b", weapon="rifle") == "only_pistols"
    assert bout.target("a", target="b", weapon="bolt_pistol") == 40
    assert bout.target("a", target="b", weapon="rifle", overrule=True) == 40
    bout.gm("b", "add_condition", condition="stunned")
    assert bout.target("a", target="b", weapon="rifle") == 60


def test_c7_walking_away_gives_each_engaged_enemy_an_attack():
    bout = fight(a=pc(), b=npc(), c=npc(0, 1), d=npc(0, -1, hidden=True))
    bout.act("a", "move", 5, 3, 99, to="at:-4,0")
    assert (len(bout.told("free_attack")), bout["a"].wounds, bout.at("a")) == (2, 17, (-4, 0))


def test_c7_a_parting_blow_that_fells_stops_the_move():
    bout = fight(a=pc(wounds=1), b=npc()).act("a", "move", 37, 2, to="away:b")
    assert (bout["a"].prone, bout.at("a")) == (True, (0, 0))


def test_a15_disengaging_is_a_safe_half_move():
    bout = fight(a=pc(), b=npc()).act("a", "disengage")
    assert (bout.at("a"), bout.acting) == ((-4, 0), "b")
    assert bout.refusal("b", "disengage") == "not_engaged"


def test_c7_reach_and_range_are_checked_only_on_a_map():
    cast = {"a": pc(), "b": npc(400), "c": npc(401)}
    bout = fight(**cast)
    assert bout.target("a", target="b") == 40
    assert bout.refusal("a", "standard_attack", target="c") == "out_of_range"
    assert bout.refusal("a", "standard_attack", target="b", weapon="sword") == "out_of_reach"
    bout = fight(mapped=False, **cast)
    assert [bout.target("a", target="c", weapon=each) for each in ("rifle", "sword")] == [40, 40]
    assert bout.act("a", "move").told("moved_unmapped")


@pytest.mark.parametrize("victim", "abc")
@pytest.mark.parametrize("during", "abc")
def test_c8_a_one_round_stun_costs_exactly_one_turn_wherever_one_stands(victim, during):
    bout = fight(a=pc(), b=npc(), c=npc(5)).until(during)
    taken = bout.gm(victim, "add_condition", condition="stunned").acting
    for _ in range(7):
        taken += bout.end_turn().acting
    usual = ("abc" * 4)["abc".index(during) :][:9]
    assert taken == usual.replace(victim, "", 1)


def test_c8_the_longer_condition_stands():
    bout = fight(a=pc(), b=npc())
    for rounds in (2, 3, 1):
        bout.gm("b", "add_condition", condition="stunned", amount=rounds)
    assert bout.until("b").state.fight.round == 4


def test_a16_c8_running_lasts_until_the_runners_next_turn():
    bout = fight(a=pc(), b=npc(25), c=npc(80)).act("a", "run", to="toward:b")
    assert bout.target("b", target="a") == 60
    assert bout.until("c").target("c", target="a") == 20
    assert bout.until("c").target("c", target="a") == 40


def test_a18_the_prone_must_stand_and_a_rider_moves_by_the_mount():
    bout = fight(a=pc(mount_agility=70), b=npc(90)).gm("a", "add_condition", condition="prone")
    assert bout.refusal("a", "move", to="toward:b") == "prone"
    bout.act("a", "stand_or_mount").act("a", "stand_or_mount")
    assert bout.refusal("b", "stand_or_mount") == "already_standing"
    assert bout.until("a").act("a", "move", to="toward:b").at("a") == (7, 0)


def test_a20_an_advance_keeps_the_cover_it_left_until_the_next_turn():
    bout = fight(a=pc(), b=npc(50)).do(Mark("m", "Wall", "at:0,1", 5))
    bout.act("a", "tactical_advance", to="toward:b")
    assert bout.act("b", "standard_attack", 5, 9, target="a")["a"].wounds == 17
    assert bout.until("b").act("b", "standard_attack", 5, 9, target="a")["a"].wounds == 9


@pytest.mark.parametrize(
    ("direction", "run_up", "roll", "target", "metres"),
    [
        *(("across", 7, 30, 50, 5), ("across", 40, 71, 70, 2)),
        *(("up", 0, 20, 40, 1), ("up", 3, 41, 40, 0.4)),
    ],
)
def test_a21_jumps(direction, run_up, roll, target, metres):
    bout = fight(a=pc(), b=npc(50))
    bout.act("a", "jump", roll, direction=direction, run_up=run_up, to="toward:b")
    assert (bout.rolls[0].target, bout.events[0].terms["metres"]) == (target, metres)
    assert bout.at("a") == (metres if direction == "across" else 0, 0)


def test_a25_readying_frees_the_hands_it_needs():
    bout = fight(a=pc(weapons=["bolter", "bolt_pistol", SWORD], gear=["Auspex"]), b=npc(9))

    def held():
        return [item.ready for item in (*bout["a"].weapons, *bout["a"].gear)]

    assert bout.refusal("a", "standard_attack", target="b", weapon="bolt_pistol") == "not_ready"
    bout.act("a", "ready", item="sword").act("a", "ready", item="bolt_pistol")
    assert held() == [False, True, True, False]
    bout.until("a").act("a", "ready", item="auspex", stow="bolt_pistol")
    assert held() == [False, False, True, True]


def test_a28_a_long_reload_carries_across_turns():
    bout = fight(a=pc(weapons=[{"name": "flamer", "ammo": 0}]), b=npc(9))
    assert bout.refusal("a", "standard_attack", target="b") == "no_ammunition"
    bout.act("a", "aim").act("a", "reload").until("a").act("a", "reload")
    assert (bout["a"].weapons[0].ammo, bout.acting) == (0, "b")
    bout.until("a").act("a", "reload")
    assert (bout["a"].weapons[0].ammo, bout["a"].halves) == (6, 1)
    assert bout.refusal("a", "reload") == "nothing_to_reload"


def test_a29_a_banked_half_action_is_used_out_of_turn_once():
    bout = fight(a=pc(), b=npc(9)).act("a", "delay").end_turn()
    bout.act("a", "delayed_action", 5, 5, target="b")
    assert (bout["b"].wounds, bout.acting) == (16, "b")
    assert bout.refusal("a", "delayed_action") == "nothing_banked"


def test_a29_the_bank_outlasts_the_round_but_not_the_next_turns_start():
    bout = fight(b=npc(9), a=pc()).until("a").act("a", "delay").end_turn()
    assert bout.target("a", "delayed_action") == 40
    assert bout.until("a").refusal("a", "delayed_action") == "nothing_banked"


def test_an_order_can_be_previewed_ahead_on_a_players_view():
    bout = fight(b=npc(9, base_armour=4), a=pc()).do(Place("b", "at:20,0"))
    ahead = views.as_if_their_turn(views.view(bout.state), "a")
    odds = views.preview(ahead, command("a", "semi_auto_burst", target="b"))
    assert (odds.target, odds.chance, odds.damage) == (50, 0.5, None)


def test_c8_a_runner_who_goes_down_is_no_longer_running():
    bout = fight(a=pc(), b=npc(80)).act("a", "run", to="toward:b")
    assert bout.gm("a", "add_condition", condition="unconscious").target("b", target="a") == 40
