import pytest

from rules import engine, games, rounds
from rules.commands import Create, Edit, End, EndTurn, Join, Leave, NextRound, Start
from rules.storage import dump_actor
from tests.rules.duelling import acting, duel, duellist, kinds, lunge, play, refusal

pytestmark = pytest.mark.usefixtures("registered")


def abc(**first):
    return duel(duellist("a", 3, **first), duellist("b", 2), duellist("c", 1, player=False))


def test_removing_the_last_on_their_turn_starts_the_next_round():
    state = play(play(abc(), EndTurn("a")).state, EndTurn("b")).state
    assert acting(state) == ["c"]
    state = play(state, Leave("c")).state
    assert (state.fight.round, acting(state)) == (2, ["a"])


def test_the_first_one_alive_opens_the_round():
    state = abc(cuts=6)
    assert acting(state) == ["b"]
    state = play(state, NextRound()).state
    assert (state.fight.round, acting(state)) == (2, ["b"])


@pytest.mark.parametrize("advance", [NextRound(), EndTurn()])
def test_advancing_with_everyone_removed_is_refused(advance):
    state = abc()
    for key in "abc":
        state = play(state, Leave(key)).state
    assert refusal(state, advance) == "nobody_left"
    assert play(state, End()).state.fight is None


@pytest.mark.parametrize("victim", "abc", ids=["first", "middle", "last"])
@pytest.mark.parametrize("speed", [9, 0], ids=["by the first", "by the last"])
def test_a_one_round_stun_costs_exactly_one_turn(victim, speed):
    state = duel(*(duellist(key, 3 - n) for n, key in enumerate("abc")), duellist("z", speed))
    turns = []
    while state.fight.round <= 4:
        (now,) = acting(state)
        turns.append(now)
        if now == "z" and state.fight.round == 1:
            state = play(state, lunge("z", victim, stun=True), 1, 1).state
        else:
            state = play(state, EndTurn(now)).state
    assert {key: turns.count(key) for key in "abc"} == {"a": 4, "b": 4, "c": 4} | {victim: 3}


def test_npcs_from_one_template_share_nothing(registered):
    template = dict(registered.foes[0].values)
    state = engine.new_state("duel", (duellist("a", 9),))
    for key in "xyz":
        state = play(state, Create(key, key, False, registered.foes[0].values), 1).state
    untouched = state.actor("z").sheet
    state = play(play(state, Start()).state, lunge("a", "x"), 1, 3).state
    state = play(state, Edit("y", {"skill": 6})).state
    assert [(a.sheet.cuts, a.sheet.skill) for a in state.actors[1:]] == [(3, 2), (0, 6), (0, 2)]
    assert state.actor("z").sheet == untouched
    assert registered.foes[0].values == template


def test_equal_ranks_act_in_any_order_and_the_next_waits_for_all():
    state = duel(duellist("a", 2), duellist("b", 2), duellist("c", 1))
    assert acting(state) == ["a", "b"]
    state = play(state, EndTurn("b")).state
    assert acting(state) == ["a"]
    assert refusal(state, lunge("b", "c")) == refusal(state, lunge("c", "a")) == "not_your_turn"
    assert acting(play(state, EndTurn("a")).state) == ["c"]


def test_ending_a_turn_that_has_passed_does_nothing():
    state = play(abc(), lunge("a", "c"), 6).state
    assert refusal(state, EndTurn("a")) == "not_your_turn"


def test_forcing_the_next_round_still_runs_out_a_stun():
    outcome = play(duel(duellist("a", 2), duellist("b", 1, stunned=True)), NextRound())
    assert kinds(outcome) == ["turn_lost", "round"]
    assert not outcome.state.actor("b").sheet.stunned


@pytest.mark.parametrize(("speed", "this_round"), [(9, ["b"]), (1, ["b", "late"])])
def test_a_late_arrival_acts_this_round_only_if_their_place_is_still_to_come(speed, this_round):
    state = play(duel(duellist("b", 5)), Join((dump_actor(duellist("late", speed)),))).state
    turns = []
    while state.fight.round == 1:
        turns += acting(state)
        state = play(state, EndTurn()).state
    assert turns == this_round


def test_nobody_joins_a_fight_twice():
    assert refusal(abc(), Join((dump_actor(duellist("a", 1)),))) == "already_fighting"


def test_a_round_is_six_seconds_of_each_fighters_life():
    state = play(abc(), NextRound()).state
    assert {actor.time for actor in state.actors} == {12}


def test_the_sides_line_up_the_given_distance_apart():
    state = duel(duellist("a", 3), duellist("b", 2), duellist("c", 1, player=False), distance=25)
    assert [actor.at for actor in state.actors] == [(0, 0), (0, 2), (25, 0)]


def test_the_end_gives_back_only_those_still_there_and_takes_them_off_the_map():
    state = play(play(abc(), Leave("b")).state, End()).state
    assert [(a.id, a.at, a.gone) for a in state.actors] == [("a", None, False), ("c", None, False)]


def test_a_fight_is_decided_when_one_side_is_left():
    state = play(abc(), Edit("c", {"cuts": 6})).state
    assert rounds.sides_standing(games.get("duel"), state) == {"party"}
