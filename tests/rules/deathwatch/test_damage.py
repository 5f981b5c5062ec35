import pytest

from rules import views
from rules.commands import End, Mark
from rules.deathwatch import hit_locations, soak
from rules.events import veil_event
from tests.rules.deathwatch.bench import HOUR, RIFLE, camp, fight, npc, pc


@pytest.mark.parametrize(
    ("location", "rolls"),
    {
        "head": (10, 1),
        "right_arm": (11, 2),
        "left_arm": (12, 3),
        "body": (13, 5, 7),
        "right_leg": (17, 37, 58),
        "left_leg": (68, 99, 100),
    }.items(),
)
def test_d1_the_swapped_digits_give_the_location(location, rolls):
    assert {hit_locations(roll, 1)[0] for roll in rolls} == {location}


@pytest.mark.parametrize(
    ("roll", "hits"),
    [
        (10, "head head right_arm body right_arm body body"),
        (12, "left_arm left_arm body head body left_arm left_arm"),
        (5, "body body right_arm head right_arm body body"),
        (99, "left_leg left_leg body left_arm head body body"),
    ],
)
def test_d2_further_hits_follow_the_table(roll, hits):
    assert hit_locations(roll=roll, hits=7) == hits.split()


@pytest.mark.parametrize(
    ("numbers", "lost"), [((10, 8, 0, 3), 0), ((6, 4, 10, 3), 3), ((12, 0, 10, 8), 4)]
)
def test_d3_penetration_lowers_armour_and_never_toughness(numbers, lost):
    assert soak(*numbers) == lost


@pytest.mark.parametrize(
    ("weapon", "metres", "damage"), [("rifle", 9, 8), ("sword", 1, 9), ("unarmed", 1, 6)]
)
def test_d3_strength_is_for_melee(weapon, metres, damage):
    bench = fight(a=pc(), b=npc(metres)).act(
        "a", "standard_attack", 5, 5, target="b", weapon=weapon
    )
    assert (bench.rolls[1].total, bench["b"].wounds) == (damage, 24 - damage)


def test_d3_the_highest_piece_counts_and_one_number_covers_an_npc():
    pieces = [{"name": "Vest", "body": 4}, {"name": "Plate", "points": 8, "head": 2}]
    bench = camp(a=pc(armour=pieces), b=npc(base_armour=5))
    assert [bench["a"].armour_on(each) for each in ("body", "head")] == [8, 2]
    assert {bench["b"].armour_on(hit_locations(roll)[0]) for roll in range(1, 101)} == {5}


@pytest.mark.parametrize(
    ("metres", "roll", "lost"), [(9, 5, 3), (9, 37, 3), (9, 10, 8), (9, 11, 8), (1, 5, 9)]
)
def test_d3_cover_shields_body_and_legs_from_shots(metres, roll, lost):
    bench = fight(a=pc(), b=npc(metres)).do(Mark("m", "Wall", f"at:{metres},2", 5))
    assert bench.act("a", "standard_attack", roll, 9, target="b")["b"].wounds == 20 - lost


def test_d3_cover_given_by_hand_lasts_until_a_move():
    bench = fight(a=pc(), b=npc(), mapped=False).gm("b", "give_cover", cover=5)
    assert bench.act("a", "standard_attack", 5, 9, target="b")["b"].wounds == 17
    assert not bench.until("b").act("b", "move")["b"].cover


@pytest.mark.parametrize(("felling", "lost"), [(0, 0), (1, 4), (5, 8)])
def test_w1_tearing_drops_the_lowest_die_and_felling_lowers_unnatural_toughness(felling, lost):
    gun = RIFLE | {"tearing": True, "felling": felling, "penetration": 10}
    bench = fight(a=pc(weapons=[gun]), b=npc(9, unnatural_toughness=3))
    assert bench.act("a", "standard_attack", 5, 2, 9, target="b")["b"].wounds == 20 - lost


@pytest.mark.parametrize(
    ("on", "attacker", "dice", "lost"),
    [(True, "a", [40, 10, 3], 22), (True, "a", [41], 9), (True, "b", [], 9), (False, "a", [], 9)],
)
def test_righteous_fury(on, attacker, dice, lost):
    bench = fight({"righteous_fury": on}, a=pc(max_wounds=50), b=npc(9, max_wounds=50)).until(
        attacker
    )
    victim = "b" if attacker == "a" else "a"
    assert (
        bench.act(attacker, "standard_attack", 5, 10, *dice, target=victim)[victim].wounds
        == 50 - lost
    )


def wounded(amount, *dice, location="body", damage_type="impact", **sheet):
    bench = camp(a=pc(**{"wounds": 0} | sheet))
    args = {"location": location, "damage_type": damage_type, "ignore_armour": True}
    return bench.gm("a", "apply_damage", *dice, amount=amount, **args)["a"]


def test_d4_wounds_go_first_and_none_left_is_not_death():
    assert not wounded(3, wounds=3).down
    sheet = wounded(5, wounds=3)
    assert (sheet.wounds, sheet.critical) == (0, 2)


@pytest.mark.parametrize(
    ("location", "total", "dice", "effects", "injury"),
    [
        ("head", 2, [], {"stunned": 1}, ""),
        ("head", 3, [4], {"blinded": 4}, ""),
        ("head", 6, [7], {"unconscious": True, "wakes_at": 420}, ""),
        ("head", 7, [2], {"wakes_at": 2 * HOUR}, "eye_lost"),
        ("body", 1, [], {"fatigue": 1}, ""),
        ("body", 4, [], {"prone": True, "stunned": 1}, ""),
        ("body", 5, [3], {"stunned": 3, "fatigue": 2}, ""),
        ("body", 8, [9], {"wakes_at": 9 * HOUR}, ""),
        ("left_arm", 2, [], {"hands": 2}, ""),
        ("left_arm", 3, [], {"hands": 1}, "arm_useless"),
        ("left_arm", 5, [], {"hands": 1}, "hand_lost"),
        ("left_arm", 8, [5], {"hands": 1, "stunned": 5}, "arm_lost"),
        ("left_leg", 1, [], {"prone": True, "pace": 4}, ""),
        ("left_leg", 4, [], {"prone": False, "pace": 2}, "leg_lamed"),
        ("left_leg", 6, [], {"prone": True}, "foot_lost"),
        ("left_leg", 7, [2], {"prone": True, "stunned": 2}, "leg_lost"),
    ],
)
def test_d5_each_row_of_the_critical_table(location, total, dice, effects, injury):
    sheet = wounded(total, *dice, location=location)
    assert {name: getattr(sheet, name) for name in effects} == effects
    assert [each.name for each in sheet.injuries] == [f"@injury.{injury}"] * bool(injury)


@pytest.mark.parametrize(
    ("location", "levels"),
    [
        ("head", (8, 8, 6, 8)),
        ("body", (9, 9, 8, 9)),
        ("right_arm", (9, 9, 8, 10)),
        ("left_leg", (9, 9, 8, 10)),
    ],
)
def test_d5_lethal_levels(location, levels):
    for kind, level in zip(("impact", "rending", "explosive", "energy"), levels, strict=True):
        assert wounded(level, location=location, damage_type=kind).dead
        assert not wounded(level - 1, 1, location=location, damage_type=kind).dead


def test_d5_an_arm_drops_what_it_holds():
    assert [w.ready for w in wounded(1, location="right_arm").weapons] == [False, True]
    assert [w.ready for w in wounded(1, location="left_arm").weapons] == [True, False]
    assert not wounded(1, location="left_arm", weapons=["bolter"]).weapons[0].ready


def test_d5_the_row_is_for_the_new_total_and_true_grit_halves_what_is_added():
    sheet = wounded(5, wounds=2, critical=1, talents=["True Grit"])
    assert (sheet.critical, sheet.prone) == (3, True)


def test_d5_a_minion_dies_of_any_critical_damage():
    assert not wounded(3, wounds=3, player=False, minion=True).dead
    assert wounded(4, wounds=3, player=False, minion=True).dead


def test_d5_a_passing_injury_goes_with_the_critical_damage_and_a_lost_hand_does_not():
    bench = camp(a=pc(wounds=0, weapons=["bolter"]))
    bench.gm("a", "apply_damage", amount=7, location="left_leg")
    bench.gm("a", "apply_damage", amount=6, location="left_arm")
    bench.gm("a", "heal", amount=9, critical=True)
    assert (bench["a"].pace, bench["a"].wounds) == (4, 0)
    assert bench.refusal("a", "ready", item="bolter") == "too_few_hands"


def test_d6_prone():
    bench = fight(b=npc(), c=npc(9), a=pc(standing={"defence": "dodge"}, skills=["dodge"]))
    bench.gm("a", "add_condition", condition="prone").act("b", "standard_attack", 5, 1, target="a")
    assert [roll.target for roll in bench.rolls] == [50, 20]
    assert bench.until("c").target("c", target="a") == 30
    assert bench.until("a").target("a", target="b") == 30


def test_d6_the_blinded_fail_to_shoot_and_strike_badly():
    bench = fight(a=pc(weapons=["bolt_pistol"]), b=npc()).gm(
        "a", "add_condition", condition="blinded"
    )
    assert bench.target("a", target="b", weapon="unarmed") == 10
    assert not bench.act("a", "standard_attack", 1, target="b").rolls[0].success


def test_d6_the_stunned_do_not_react_and_the_unconscious_are_struck_without_a_test():
    bench = fight(a=pc(), b=npc(standing={"defence": "dodge"}), c=npc(50))
    bench.gm("b", "add_condition", condition="stunned")
    assert bench.act("a", "standard_attack", 60, 2, target="b")["b"].wounds == 18
    bench.gm("b", "add_condition", condition="unconscious", amount=0)
    assert bench.act("a", "standard_attack", 3, target="b")["b"].wounds == 15
    assert not bench.gm("b", "remove_condition", condition="unconscious")["b"].down


def test_d6_fatigue_past_toughness_knocks_out_and_goes_by_the_hour_of_rest():
    bench = camp(a=pc()).gm("a", "add_condition", condition="fatigue", amount=4).wait(9 * HOUR)
    assert (bench["a"].fatigue, bench["a"].unconscious) == (4, False)
    bench.gm("a", "add_condition", condition="fatigue")
    assert bench.wait(HOUR - 1).refusal("a", "use_skill", test="ws") == "unconscious"
    assert (bench.wait(9 * HOUR)["a"].fatigue, bench["a"].unconscious) == (4, False)
    assert bench.act("a", "rest").wait(3 * HOUR)["a"].fatigue == 1


def test_d6_rounds_left_when_a_fight_ends_run_out_in_story_time():
    bench = fight(a=pc(), b=npc()).gm("b", "add_condition", condition="blinded", amount=3).do(End())
    assert [bench.wait(span)["b"].blinded for span in (17, 1)] == [1, 0]


def test_nothing_a_player_is_shown_depends_on_an_npcs_numbers():
    def seen(**sheet):
        bench = fight(a=pc(), b=npc(max_wounds=99, standing={"defence": "parry"}, **sheet))
        bench.act("a", "standard_attack", 5, 99, 9, target="b")
        events = [*bench.events, *bench.act("a", "feint", 1, 99, target="b").events]
        return [veil_event(event) for event in events], views.view(bench.state).actor("b").sheet

    assert seen() == seen(ws=61, toughness=20, base_armour=3, weapons=["combat_knife"], strength=9)
