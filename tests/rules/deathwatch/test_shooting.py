import pytest

from rules.commands import End, Mark, Start
from tests.rules.deathwatch.bench import HOUR, RIFLE, camp, fight, npc, pc

DODGES = {"defence": "dodge"}


def duel(options=None, weapon=None, foe=None, **mine):
    return fight(options, a=pc(weapons=[RIFLE | (weapon or {})], **mine), b=npc(10, **foe or {}))


@pytest.mark.parametrize(
    ("action", "bs", "roll", "hits", "ammo"),
    [
        ("full_auto_burst", 45, 32, 4, 24),
        ("semi_auto_burst", 45, 32, 2, 27),
        ("full_auto_burst", 30, 50, 1, 24),
        ("full_auto_burst", 90, 1, 6, 24),
        ("semi_auto_burst", 90, 1, 3, 27),
        ("full_auto_burst", 45, 66, 0, 24),
    ],
)
def test_a13_a14_bursts_hit_by_degrees_up_to_their_rate(action, bs, roll, hits, ammo):
    bench = duel(bs=bs).act("a", action, roll, *[1] * hits, target="b")
    assert (len(bench.locations), bench["a"].weapons[0].ammo) == (hits, ammo)


def test_a13_a_burst_needs_the_mode_and_the_rounds():
    bench = duel(weapon={"full": 0, "ammo": 2})
    assert bench.refusal("a", "full_auto_burst", target="b") == "no_weapon_for_mode"
    assert bench.refusal("a", "full_auto_burst", target="b", weapon="rifle") == "no_such_mode"
    assert bench.refusal("a", "semi_auto_burst", target="b") == "no_ammunition"


@pytest.mark.parametrize(
    ("on", "left"), [(False, ["head", "head", "right_arm"]), (True, ["head", "head"])]
)
def test_a26_dodge_bursts_cancels_the_last_hits(on, left):
    bench = duel({"dodge_bursts": on}, foe={"standing": DODGES})
    bench.act("a", "full_auto_burst", 30, 10, *[1] * len(left), target="b")
    assert bench.locations == left


def test_a22_an_aim_carries_across_turns_and_is_spent_by_the_shot():
    bench = duel().act("a", "aim", length="full").until("a")
    assert bench.act("a", "standard_attack", 99, target="b").rolls[0].target == 60
    assert bench.target("a", target="b") == 40


def test_a22_an_aim_is_lost_on_another_action_or_a_reaction():
    bench = duel(standing=DODGES).act("a", "aim").act("a", "move", to="away:b")
    assert not bench["a"].aim
    bench.until("a").act("a", "aim", length="full").act("b", "standard_attack", 5, 1, target="a")
    assert not bench["a"].aim


def test_a23_a_called_shot_keeps_the_aim_and_places_a_bursts_first_hit():
    bench = (
        duel()
        .act("a", "aim", length="full")
        .until("a")
        .act("a", "called_shot", location="left_leg")
    )
    bench.act("a", "full_auto_burst", 40, 1, 1, 1, target="b")
    assert (bench.rolls[0].target, bench.locations) == (60, ["left_leg", "left_leg", "body"])


@pytest.mark.parametrize(
    ("metres", "target"),
    [(3, 70), (3.1, 50), (49, 50), (50, 40), (200, 40), (201, 30), (300, 30), (301, 10)],
)
def test_range_modifiers(metres, target):
    assert fight({"range_modifiers": True}, a=pc(), b=npc(metres)).target("a", target="b") == target


def test_range_modifiers_in_and_into_a_melee():
    bench = fight({"range_modifiers": True}, a=pc(-60), c=pc(weapons=["bolt_pistol"]), b=npc())
    assert bench.target("a", target="b") == 20
    assert bench.until("c").target("c", target="b") == 50


@pytest.mark.parametrize(
    ("on", "action", "roll", "jams"),
    [
        *((True, "standard_attack", 96, True), (True, "standard_attack", 95, False)),
        *((True, "semi_auto_burst", 94, True), (True, "semi_auto_burst", 93, False)),
        (False, "standard_attack", 100, False),
    ],
)
def test_jams_miss_whatever_the_target(on, action, roll, jams):
    bench = duel({"jams": on}, bs=100).act("a", action, roll, *[1] * (not jams), target="b")
    assert (bench["a"].weapons[0].jammed, bench.rolls[0].success) == (jams, not jams)


def test_jams_are_cleared_by_a_test_at_the_cost_of_the_clip():
    bench = duel({"jams": True}).act("a", "standard_attack", 99, target="b")
    assert bench.refusal("a", "standard_attack", target="b") == "jammed"
    assert bench.until("a").act("a", "clear_jam", 41)["a"].weapons[0].jammed
    gun = bench.until("a").act("a", "clear_jam", 40)["a"].weapons[0]
    assert (gun.jammed, gun.ammo, bench.acting) == (False, 0, "b")


@pytest.mark.parametrize("further", [9, 10])
def test_w1_a_reliable_weapon_jams_only_on_a_further_ten(further):
    bench = duel({"jams": True}, {"reliable": True}).act(
        "a", "standard_attack", 99, further, target="b"
    )
    assert bench["a"].weapons[0].jammed == (further == 10)


def test_w1_accurate_storm_and_other_qualities():
    bench = duel(weapon={"accurate": True, "storm": True, "qualities": "Toxic"})
    assert bench.target("a", target="b") == 40
    bench.act("a", "aim").act("a", "standard_attack", 60, 1, 1, target="b")
    assert (len(bench.locations), bench["a"].weapons[0].ammo) == (2, 28)
    assert bench.told("qualities")[0].terms["qualities"] == "Toxic"


def test_w1_a_blast_catches_everyone_near_and_reveals_the_hidden():
    grenade = {"name": "frag_grenade", "ready": True}
    cast = {"b": npc(12), "c": npc(17, hidden=True), "d": pc(9, standing=DODGES), "e": npc(18)}
    bench = fight(a=pc(weapons=[grenade]), **cast)
    bench.act("a", "standard_attack", 10, *(5, 5), *(2, 2), 1, target="b")
    assert [bench[each].wounds for each in "abcde"] == [20, 12, 18, 20, 20]
    assert (bench.locations, bench.state.actor("c").hidden) == (["body", "body"], False)
    assert bench.refusal("a", "ready", item="frag_grenade") == "no_such_weapon"


def test_w1_a_missed_blast_does_nothing_and_without_a_map_its_victims_are_named():
    bench = fight(a=pc(weapons=[RIFLE | {"blast": 3}]), b=npc(), c=npc(), d=npc(), mapped=False)
    assert not bench.act("a", "standard_attack", 99, target="b", area=["c"]).locations
    bench.act("a", "standard_attack", 1, 5, 6, target="b", area=["c"])
    assert [bench[each].wounds for each in "bcd"] == [16, 15, 20]


def test_w1_a_flame_fills_its_cone_without_an_attack_roll():
    cast = {"b": npc(10, standing=DODGES), "c": npc(10, 2.6), "d": npc(10, 2.8), "e": npc(21)}
    bench = fight(a=pc(weapons=["flamer"]), **cast)
    assert bench.refusal("a", "standard_attack", target="e") == "out_of_range"
    bench.act("a", "standard_attack", 41, 1, 40, target="b")
    assert [bench[each].wounds for each in "bcde"] == [14, 20, 20, 20]


def test_a9_suppressing_fire_hits_at_random_and_tests_every_enemy_in_the_arc():
    cast = {"b": npc(20), "c": npc(20, 8), "d": npc(50), "e": npc(20, 9), "f": npc(51), "g": pc(9)}
    bench = fight(a=pc(bs=60), **cast)
    assert bench.refusal("a", "suppressing_fire", target="f") == "outside_arc"
    bench.act("a", "suppressing_fire", 20, *(3, 1), *(5, 6), *(21, 20, 99), target="b")
    assert (bench.rolls[0].target, bench.locations) == (40, ["head", "head"])
    assert [bench[each].wounds for each in "bcd"] == [15, 20, 16]
    assert [each for each in cast if bench[each].pinned] == ["b", "d"]
    assert bench["a"].weapons[0].ammo == 24


def test_a9_no_more_hits_than_enemies_and_each_can_be_dodged():
    bench = duel(bs=99, foe={"standing": DODGES}).act("a", "suppressing_fire", 1, 1, 1, target="b")
    assert (len(bench.told("hit")), bench["b"].wounds) == (1, 20)


def test_d6_the_pinned_head_for_cover_and_rally_more_easily_once_left_alone():
    bench = (
        duel().do(Mark("m", "Wall", "at:15,0", 4)).act("a", "suppressing_fire", 99, 99, target="b")
    )
    assert bench.refusal("b", "standard_attack", target="a") == "seek_cover"
    assert bench.refusal("b", "move", to="toward:a") == "seek_cover"
    assert bench.refusal("b", "move", to="marker:m", length="full") == "pinned"
    assert bench.act("b", "move", 41, to="marker:m").rolls[0].target == 40
    bench.end_turn().act("b", "standard_attack", 99, 70, target="a")
    assert ([roll.target for roll in bench.rolls], bench["b"].pinned) == ([20, 70], False)


def test_d6_being_engaged_ends_pinning():
    bench = duel().gm("b", "add_condition", condition="pinned").act("a", "charge", 99, target="b")
    assert (bench["b"].pinned, bench["b"].halves) == (False, 2)


@pytest.mark.parametrize(("nerve", "y"), [(20, -4), (21, 8.3)])
def test_a10_overwatch_fires_on_whoever_crosses_the_arc_and_can_stop_them_there(nerve, y):
    bench = fight(a=pc(), b=npc(20, 20)).act("a", "overwatch", toward="at:50,0")
    bench.act("b", "run", 99, nerve, *[99] * (nerve > 20), to="at:20,-20")
    assert bench.at("b") == pytest.approx((20, y), abs=0.11)
    assert (bench["a"].watch, bench["a"].weapons[0].ammo) == (None, 24)


@pytest.mark.parametrize(("allies", "dice"), [(False, []), (True, [99, 1])])
def test_a10_allies_are_exempt_unless_the_owner_says_otherwise(allies, dice):
    bench = fight(a=pc(), c=pc(10, 6), b=npc(90)).act("a", "overwatch", fire_on_allies=allies)
    assert bool(bench.act("c", "move", *dice, to="at:10,0").told("opened_fire")) == allies


def test_a10_the_owner_may_fire_at_will_and_loses_the_watch_by_acting_or_reacting():
    bench = duel(standing=DODGES).act("a", "overwatch").until("a").until("b")
    assert bench.act("a", "fire_overwatch", 99, 1).told("kept_nerve")
    bench.until("a").act("a", "overwatch").act("b", "standard_attack", 5, 1, target="a")
    assert bench.refusal("a", "fire_overwatch") == "not_watching"
    assert not bench.until("a").act("a", "overwatch").until("a").act("a", "aim")["a"].watch


def test_a10_without_a_map_those_named_set_it_off_by_moving():
    bench = fight(a=pc(), b=npc(), mapped=False).act("a", "overwatch", area=["b"])
    assert bench.act("b", "move", 99, 1).told("opened_fire")


def test_a10_a_watch_lasts_willpower_bonus_hours_and_then_forces_a_rest():
    bench = camp(a=pc()).act("a", "overwatch").wait(3 * HOUR).act("a", "overwatch")
    assert bench.forecast("a") == ["Can keep overwatch for 1 hour more"]
    assert not bench.wait(HOUR, *[3] * 10)["a"].watch
    assert bench.wait(30 * 60 - 1).refusal("a", "overwatch") == "must_rest"
    assert bench.wait(1).act("a", "overwatch")["a"].watch
    assert not bench.gm("a", "relieve")["a"].watch


def test_a10_a_watch_kept_before_the_fight_faces_the_enemy():
    bench = camp(a=pc(), b=npc()).act("a", "overwatch").do(Start(distance=52), [1, 9])
    assert bench.act("b", "move", 99, 1, to="toward:a").told("opened_fire")
    assert not bench.do(End())["a"].watch
