"""Where two rules meet."""

import pytest

from rules import views
from rules.commands import Start
from rules.events import veil_event
from tests.rules.deathwatch.bench import RIFLE, Bench, fight, npc, pc

SLEEP = {"name": "Sleep", "range": 20, "condition": "unconscious", "rounds": 1}
PSYKER = {"psy_rating": 2, "powers": [SLEEP]}


def test_a8_a_feint_waits_for_the_blow_at_that_foe_among_multiple_attacks():
    dodges = {"defence": "dodge"}
    bench = fight(
        a=pc(talents=["swift_attack"], weapons=[{"name": "Sword", "damage": "1d10"}]),
        b=npc(1, 0, standing=dodges),
        c=npc(0, 1),
    )
    bench.act("a", "feint", 10, 90, target="b").until("a")
    bench.act("a", "multiple_attacks", 99, 14, 6, target="c", second="b")
    assert [roll.purpose for roll in bench.rolls] == ["attack", "attack", "damage"]
    assert bench["b"].wounds == 20 - (6 + 4 - 4)


def test_a8_a_feint_opens_only_one_of_two_blows():
    bench = fight(
        a=pc(talents=["swift_attack"], weapons=[{"name": "Sword", "damage": "1d10"}]),
        b=npc(standing={"defence": "dodge"}),
    )
    bench.act("a", "feint", 10, 90, target="b").until("a")
    bench.act("a", "multiple_attacks", 14, 6, 14, 1, target="b")
    assert [roll.purpose for roll in bench.rolls] == ["attack", "damage", "attack", "dodge"]


def test_d6_being_pinned_again_does_not_take_the_one_half_action():
    bench = fight(a=pc(), b=npc(20))
    bench.gm("b", "add_condition", condition="pinned").act("a", "overwatch")
    bench.act("a", "fire_overwatch", 99, 99)
    assert (bench.acting, bench["b"].halves) == ("b", 1)


@pytest.mark.parametrize("order", ["vp", "pv"])
def test_c8_a_round_of_unconsciousness_costs_one_turn_wherever_the_victim_stands(order):
    cast = {"p": pc(**PSYKER), "v": npc(10)}
    bench = fight(**{key: cast[key] for key in order})
    if bench.acting == "v":
        bench.end_turn()
    bench.act("p", "focus_power", 12, target="v")
    assert bench.end_turn().acting == "p"
    assert bench.end_turn().acting == "v"


def test_f2_a_psyker_can_reroll_their_phenomenon():
    bench = fight(p=pc(max_fate=1, **PSYKER), v=npc(10))
    bench.act("p", "focus_power", 95, 80, target="v", level="push")
    bench.tempt(bench.told("peril")[0].roll, "reroll", 74)
    assert bench.told("phenomenon")[0].roll.replaces == bench.told("peril")[0].roll.key
    assert bench["p"].fate == 0


def test_f2_the_d10_of_a_reliable_weapon_can_be_rerolled():
    bench = fight({"jams": True}, a=pc(max_fate=1, weapons=[RIFLE | {"reliable": True}]), b=npc(20))
    bench.act("a", "standard_attack", 97, 10, target="b")
    assert bench["a"].weapons[0].jammed
    bench.tempt(bench.told("jammed")[0].roll, "reroll", 9)
    assert not bench["a"].weapons[0].jammed


def test_a5_the_rounds_of_a_stun_cannot_be_worked_back_to_an_npcs_strength():
    bench = fight(b=npc(strength=70), a=pc(), c=pc(30))
    bench.act("b", "stun", 10, 8, 2, target="a")
    assert bench.told("stunned")[0].terms["n"] == (8 + 7) - (2 + 4)
    seen = [veil_event(event).roll for event in bench.events if event.roll and not event.hidden]
    assert [roll.purpose for roll in seen] == ["attack", "withstand"]


def test_c3_a_view_keeps_the_order_of_play_but_not_an_npcs_agility():
    def seen(agility):
        bench = Bench(
            x=npc(agility=agility),
            a=pc(),
            y=npc(agility=agility),
            z=npc(agility=agility),
            b=pc(),
            w=npc(agility=agility),
        )
        return views.view(bench.do(Start(), [10, 8, 5, 6, 3, 1]).state)

    assert [actor.id for actor in seen(47).order] == ["x", "a", "z", "y", "b", "w"]
    assert seen(47) == seen(52)


def test_a_hidden_foe_hit_by_the_gms_hand_is_revealed():
    bench = fight(a=pc(), b=npc(20, hidden=True))
    bench.gm("b", "apply_damage", amount="9")
    assert views.view(bench.state).actor("b").look == "hurt"
