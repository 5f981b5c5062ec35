import pytest

from rules.commands import Leave
from tests.rules.deathwatch.bench import RIFLE, SWORD, fight, npc, pc

DODGES, PARRIES, ASKS = ({"defence": order} for order in ("dodge", "parry", "ask"))


def test_a2_a_guarded_attack_trades_ten_for_defence():
    bench = fight(a=pc(standing=PARRIES), b=npc()).act("a", "guarded_attack", 31, target="b")
    assert (bench.rolls[0].target, bench.rolls[0].success) == (30, False)
    assert bench.act("b", "standard_attack", 5, 50, target="a").told("parried")


def test_a3_an_all_out_attack_gives_up_the_reaction():
    bench = fight(a=pc(standing=PARRIES), b=npc()).act("a", "all_out_attack", 60, 6, target="b")
    assert bench["b"].wounds == 14
    assert bench.act("b", "standard_attack", 5, 2, target="a")["a"].wounds == 18


def test_a4_multiple_attacks_need_the_talent_and_each_has_its_target():
    bench = fight(
        a=pc(talents=["Ataque Relámpago"]), b=npc(talents=["@talent.swift_attack"]), c=npc(0, 1)
    )
    bench.act("a", "multiple_attacks", 5, 1, 5, 2, 5, 3, target="b", second="c", third="b")
    assert (bench["b"].wounds, bench["c"].wounds) == (16, 18)
    assert bench.refusal("b", "multiple_attacks", target="a", third="a") == "needs_lightning_attack"
    assert len(bench.act("b", "multiple_attacks", 99, 99, target="a").rolls) == 2
    assert bench.refusal("c", "multiple_attacks", target="a") == "needs_swift_attack"


@pytest.mark.parametrize(
    ("by_toughness", "die", "rounds"), [(False, 2, 4), (True, 2, 2), (False, 6, 0)]
)
def test_a5_stun_by_toughness_or_strength_lasts_the_difference(by_toughness, die, rounds):
    helmet = {"name": "Helmet", "head": 3}
    options = {"stun_by_toughness": by_toughness}
    bench = fight(options, a=pc(), c=pc(9), b=npc(toughness=60, armour=[helmet]))
    bench.act("a", "stun", 20, 9, die, target="b")
    assert (bench.rolls[0].target, bench["b"].stunned, bench["b"].wounds) == (20, rounds, 20)


def test_a5_takedown_removes_the_penalty_and_the_blow_can_be_dodged():
    bench = fight(a=pc(talents=["Sometimiento"]), b=npc(standing=DODGES))
    assert not bench.act("a", "stun", 40, 20, target="b")["b"].stunned
    assert bench.rolls[0].success


def test_a6_a_charge_needs_four_metres_and_covers_three_times_the_bonus():
    bench = fight(a=pc(), b=npc(14), c=npc(0, 3.9), d=npc(0, -14.1))
    assert bench.refusal("a", "charge", target="c") == "too_close"
    assert bench.refusal("a", "charge", target="d") == "too_far"
    bench.act("a", "charge", 50, 5, target="b")
    assert (bench.at("a"), bench["b"].wounds) == ((12, 0), 15)


@pytest.mark.parametrize(
    ("dice", "prone", "wounds"),
    [((70, 45), "b", 20), ((50, 35), "b", 17), ((85, 35), "", 20), ((85, 25), "a", 20)],
)
def test_a7_knock_down(dice, prone, wounds):
    bench = fight(a=pc(strength=70), b=npc(base_armour=9)).act("a", "knock_down", *dice, target="b")
    assert "".join(each for each in "ab" if bench[each].prone) == prone
    assert bench["b"].wounds == wounds


def test_a7_a_half_move_adds_ten_and_a_weak_attacker_does_no_damage():
    bench = fight(a=pc(strength=30), b=npc(5)).act("a", "move", to="toward:b")
    bench.act("a", "knock_down", 1, 99, target="b")
    assert (bench.rolls[0].target, bench["b"].wounds) == (40, 20)


def test_a8_a_feint_carries_across_turns_but_not_past_another_action():
    bench = fight(a=pc(), b=npc(standing=PARRIES)).act("a", "feint", 5, 95, target="b").until("a")
    assert bench.act("a", "standard_attack", 5, 4, target="b")["b"].wounds == 16
    bench.act("a", "feint", 5, 95, target="b").until("a").act("a", "aim")
    assert bench.act("a", "standard_attack", 5, 4, target="b").told("parried")


def test_a11_a_defensive_stance_costs_enemies_twenty_weapon_skill():
    bench = fight(a=pc(), b=npc(), c=npc(9)).act("a", "defensive_stance")
    assert [bench.target("b", each, target="a") for each in ("standard_attack", "feint")] == [
        20,
        20,
    ]
    assert bench.until("c").target("c", target="a") == 40


def test_a12_the_held_can_only_struggle_and_the_holder_crushes():
    bench = fight(a=pc(standing=DODGES, strength=80), b=npc(), c=npc(0, 1))
    bench.act("a", "grapple", 40, target="b")
    assert bench.refusal("b", "standard_attack", target="a") == "held"
    assert bench.act("b", "break_free", 90, 10)["b"].held_by == "a"
    assert bench.act("c", "standard_attack", 5, 1, target="a").told("wounded")
    bench.until("a").act("a", "crush", 10, 90, 5)
    assert (bench.locations, bench["b"].wounds) == (["body"], 14)
    assert not bench.act("b", "break_free", 10, 90)["a"].holding


@pytest.mark.parametrize(
    "ending",
    [
        lambda bench: bench.act("a", "let_go"),
        lambda bench: bench.gm("a", "add_condition", condition="stunned"),
        lambda bench: bench.do(Leave("a")),
    ],
)
def test_a12_a_grapple_ends_with_its_holder(ending):
    bench = fight(a=pc(), b=npc()).act("a", "grapple", 40, target="b")
    assert (ending(bench)["b"].held_by, bench["b"].halves) == ("", 2)


def test_a12_a_parried_grapple_takes_no_hold():
    bench = fight(a=pc(), b=npc(standing=PARRIES)).act("a", "grapple", 40, 40, target="b")
    assert not bench["a"].holding


def test_a17_a_manoeuvre_pushes_a_metre_and_draws_no_blow():
    bench = fight(a=pc(), b=npc(2)).act("a", "manoeuvre", 90, 10, target="b")
    assert bench.at("b") == (2, 0)
    assert bench.act("a", "manoeuvre", 10, 90, target="b").at("b") == (3, 0)


@pytest.mark.parametrize(("reaction", "target"), [("dodge", 20), ("parry", 40)])
def test_a26_a27_a_reaction_is_asked_after_the_hit_and_before_damage(reaction, target):
    bench = fight(b=npc(), a=pc(standing=ASKS))
    assert bench.refusal("a", reaction) == "nothing_to_react_to"
    bench.act("b", "standard_attack", 5, target="a").act("a", reaction, target)
    assert (bench.rolls[0].target, bench["a"].wounds, bench["a"].reaction) == (target, 20, False)


def test_a26_declining_keeps_the_reaction():
    bench = fight(b=npc(), a=pc(standing=ASKS)).act("b", "standard_attack", 5, target="a")
    assert (bench.answer("a", "none", 3)["a"].wounds, bench["a"].reaction) == (17, True)


@pytest.mark.parametrize(
    ("weapon", "purpose", "target"),
    [
        (SWORD | {"balance": "balanced"}, "parry", 50),
        (SWORD | {"balance": "unbalanced"}, "parry", 30),
        (SWORD | {"balance": "unwieldy"}, "dodge", 20),
        (RIFLE, "dodge", 20),
    ],
)
def test_a27_w1_by_default_the_likelier_defence_is_taken_at_once(weapon, purpose, target):
    bench = fight(b=npc(), a=pc(weapons=[weapon]))
    bench.mark("a", standing={})
    roll = bench.act("b", "standard_attack", 5, 1, target="a").rolls[1]
    assert (roll.purpose, roll.target) == (purpose, target)


@pytest.mark.parametrize(("on", "target", "location"), [(False, 40, "body"), (True, 30, "head")])
def test_aim_in_melee(on, target, location):
    bench = fight({"aim_in_melee": on}, a=pc(), b=npc()).act("a", "aim").act("a", "called_shot")
    bench.act("a", "standard_attack", 5, 1, target="b")
    assert (bench.rolls[0].target, bench.locations) == (target, [location])
