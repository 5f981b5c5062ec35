import pytest

from rules.commands import Leave
from tests.rules.deathwatch.bout import RIFLE, SWORD, fight, npc, pc

DODGES, PARRIES, ASKS = ({"defence": order} for order in ("dodge", "parry", "ask"))


def test_a2_a_guarded_attack_trades_ten_for_defence():
    bout = fight(a=pc(standing=PARRIES), b=npc()).act("a", "guarded_attack", 31, target="b")
    assert (bout.rolls[0].target, bout.rolls[0].success) == (30, False)
    assert bout.act("b", "standard_attack", 5, 50, target="a").told("parried")


def test_a3_an_all_out_attack_gives_up_the_reaction():
    bout = fight(a=pc(standing=PARRIES), b=npc()).act("a", "all_out_attack", 60, 6, target="b")
    assert bout["b"].wounds == 14
    assert bout.act("b", "standard_attack", 5, 2, target="a")["a"].wounds == 18


def test_a4_multiple_attacks_need_the_talent_and_each_has_its_target():
    bout = fight(
        a=pc(talents=["Ataque Relámpago"]), b=npc(talents=["@talent.swift_attack"]), c=npc(0, 1)
    )
    bout.act("a", "multiple_attacks", 5, 1, 5, 2, 5, 3, target="b", second="c", third="b")
    assert (bout["b"].wounds, bout["c"].wounds) == (16, 18)
    assert bout.refusal("b", "multiple_attacks", target="a", third="a") == "needs_lightning_attack"
    assert len(bout.act("b", "multiple_attacks", 99, 99, target="a").rolls) == 2
    assert bout.refusal("c", "multiple_attacks", target="a") == "needs_swift_attack"


@pytest.mark.parametrize(
    ("by_toughness", "die", "rounds"), [(False, 2, 4), (True, 2, 2), (False, 6, 0)]
)
def test_a5_stun_by_toughness_or_strength_lasts_the_difference(by_toughness, die, rounds):
    helmet = {"name": "Helmet", "head": 3}
    options = {"stun_by_toughness": by_toughness}
    bout = fight(options, a=pc(), c=pc(9), b=npc(toughness=60, armour=[helmet]))
    bout.act("a", "stun", 20, 9, die, target="b")
    assert (bout.rolls[0].target, bout["b"].stunned, bout["b"].wounds) == (20, rounds, 20)


def test_a5_takedown_removes_the_penalty_and_the_blow_can_be_dodged():
    bout = fight(a=pc(talents=["Sometimiento"]), b=npc(standing=DODGES))
    assert not bout.act("a", "stun", 40, 20, target="b")["b"].stunned
    assert bout.rolls[0].success


def test_a6_a_charge_needs_four_metres_and_covers_three_times_the_bonus():
    bout = fight(a=pc(), b=npc(14), c=npc(0, 3.9), d=npc(0, -14.1))
    assert bout.refusal("a", "charge", target="c") == "too_close"
    assert bout.refusal("a", "charge", target="d") == "too_far"
    bout.act("a", "charge", 50, 5, target="b")
    assert (bout.at("a"), bout["b"].wounds) == ((12, 0), 15)


@pytest.mark.parametrize(
    ("dice", "prone", "wounds"),
    [((70, 45), "b", 20), ((50, 35), "b", 17), ((85, 35), "", 20), ((85, 25), "a", 20)],
)
def test_a7_knock_down(dice, prone, wounds):
    bout = fight(a=pc(strength=70), b=npc(base_armour=9)).act("a", "knock_down", *dice, target="b")
    assert "".join(each for each in "ab" if bout[each].prone) == prone
    assert bout["b"].wounds == wounds


def test_a7_a_half_move_adds_ten_and_a_weak_attacker_does_no_damage():
    bout = fight(a=pc(strength=30), b=npc(5)).act("a", "move", to="toward:b")
    bout.act("a", "knock_down", 1, 99, target="b")
    assert (bout.rolls[0].target, bout["b"].wounds) == (40, 20)


def test_a8_a_feint_carries_across_turns_but_not_past_another_action():
    bout = fight(a=pc(), b=npc(standing=PARRIES)).act("a", "feint", 5, 95, target="b").until("a")
    assert bout.act("a", "standard_attack", 5, 4, target="b")["b"].wounds == 16
    bout.act("a", "feint", 5, 95, target="b").until("a").act("a", "aim")
    assert bout.act("a", "standard_attack", 5, 4, target="b").told("parried")


def test_a11_a_defensive_stance_costs_enemies_twenty_weapon_skill():
    bout = fight(a=pc(), b=npc(), c=npc(9)).act("a", "defensive_stance")
    assert [bout.target("b", each, target="a") for each in ("standard_attack", "feint")] == [20, 20]
    assert bout.until("c").target("c", target="a") == 40


def test_a12_the_held_can_only_struggle_and_the_holder_crushes():
    bout = fight(a=pc(standing=DODGES, strength=80), b=npc(), c=npc(0, 1))
    bout.act("a", "grapple", 40, target="b")
    assert bout.refusal("b", "standard_attack", target="a") == "held"
    assert bout.act("b", "break_free", 90, 10)["b"].held_by == "a"
    assert bout.act("c", "standard_attack", 5, 1, target="a").told("wounded")
    bout.until("a").act("a", "crush", 10, 90, 5)
    assert (bout.locations, bout["b"].wounds) == (["body"], 14)
    assert not bout.act("b", "break_free", 10, 90)["a"].holding


@pytest.mark.parametrize(
    "ending",
    [
        lambda bout: bout.act("a", "let_go"),
        lambda bout: bout.gm("a", "add_condition", condition="stunned"),
        lambda bout: bout.do(Leave("a")),
    ],
)
def test_a12_a_grapple_ends_with_its_holder(ending):
    bout = fight(a=pc(), b=npc()).act("a", "grapple", 40, target="b")
    assert (ending(bout)["b"].held_by, bout["b"].halves) == ("", 2)


def test_a12_a_parried_grapple_takes_no_hold():
    bout = fight(a=pc(), b=npc(standing=PARRIES)).act("a", "grapple", 40, 40, target="b")
    assert not bout["a"].holding


def test_a17_a_manoeuvre_pushes_a_metre_and_draws_no_blow():
    bout = fight(a=pc(), b=npc(2)).act("a", "manoeuvre", 90, 10, target="b")
    assert bout.at("b") == (2, 0)
    assert bout.act("a", "manoeuvre", 10, 90, target="b").at("b") == (3, 0)


@pytest.mark.parametrize(("reaction", "target"), [("dodge", 20), ("parry", 40)])
def test_a26_a27_a_reaction_is_asked_after_the_hit_and_before_damage(reaction, target):
    bout = fight(b=npc(), a=pc(standing=ASKS))
    assert bout.refusal("a", reaction) == "nothing_to_react_to"
    bout.act("b", "standard_attack", 5, target="a").act("a", reaction, target)
    assert (bout.rolls[0].target, bout["a"].wounds, bout["a"].reaction) == (target, 20, False)


def test_a26_declining_keeps_the_reaction():
    bout = fight(b=npc(), a=pc(standing=ASKS)).act("b", "standard_attack", 5, target="a")
    assert (bout.answer("a", "none", 3)["a"].wounds, bout["a"].reaction) == (17, True)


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
    bout = fight(b=npc(), a=pc(weapons=[weapon]))
    bout.mark("a", standing={})
    roll = bout.act("b", "standard_attack", 5, 1, target="a").rolls[1]
    assert (roll.purpose, roll.target) == (purpose, target)


@pytest.mark.parametrize(("on", "target", "location"), [(False, 40, "body"), (True, 30, "head")])
def test_aim_in_melee(on, target, location):
    bout = fight({"aim_in_melee": on}, a=pc(), b=npc()).act("a", "aim").act("a", "called_shot")
    bout.act("a", "standard_attack", 5, 1, target="b")
    assert (bout.rolls[0].target, bout.locations) == (target, [location])
