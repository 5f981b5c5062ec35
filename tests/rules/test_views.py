import pytest
from msgspec.structs import replace

from rules import autopilot, storage, views
from rules.commands import EndTurn, Join, Leave, Place, Reveal
from rules.dice import Die
from rules.events import Event, Figure, Roll, veil_event
from rules.fields import Field
from rules.play import Play
from tests.rules.duelling import duel, duellist, kinds, lunge, play, refusal

pytestmark = pytest.mark.usefixtures("registered")


def ambush(*others, speed=1):
    ghost = duellist("ghost", speed, player=False, hidden=True)
    return duel(duellist("a", 5), ghost, *others)


def foe(**sheet):
    return duellist("foe", 2, player=False, **sheet)


def test_a_view_is_the_same_with_or_without_an_ambusher():
    assert views.view(ambush(foe())) == views.view(duel(duellist("a", 5), foe()))


def test_a_view_is_the_same_whatever_an_npcs_numbers():
    weak, strong = (ambush(each) for each in (foe(skill=1), foe(vigour=90, guard="duck")))
    assert views.view(weak) == views.view(strong)
    assert views.view(strong, npc_numbers=True).actor("foe").sheet.vigour == 90
    assert views.view(strong, npc_numbers=True).actor("ghost") is None


@pytest.mark.parametrize(
    ("cuts", "look"), [(0, "unhurt"), (2, "hurt"), (3, "badly_hurt"), (6, "down")]
)
def test_players_see_only_how_hurt_a_foe_looks(cuts, look):
    assert views.view(ambush(foe(cuts=cuts))).actor("foe").look == look


def test_an_ambusher_is_not_a_target_a_place_or_a_suggestion(registered):
    state = ambush()
    assert refusal(state, lunge("a", "ghost")) == refusal(state, lunge("a", "nobody"))
    table = Play(registered, state)
    for field in (Field("target", "actor"), Field("to", "place")):
        assert views.options_of(table, table.fighters["a"], field) == ()
    assert autopilot.suggest(state, "a") is None


def test_what_happens_to_an_ambusher_is_for_the_gm_alone():
    state = ambush(speed=9)
    second = storage.dump_actor(duellist("shade", 1, player=False, hidden=True))
    for command in (EndTurn("ghost"), Place("ghost", "at:1,1"), Leave("ghost"), Join((second,))):
        assert [event.hidden for event in play(state, command).events] == [True]


def test_an_ambusher_is_revealed_by_acting_or_by_the_gm():
    for command, faces in ((lunge("ghost", "a"), [6]), (Reveal("ghost"), [])):
        outcome = play(ambush(speed=9), command, *faces)
        assert kinds(outcome)[0] == "revealed"
        assert not any(event.hidden for event in outcome.events)
        assert views.view(outcome.state).actor("ghost")


def test_a_waiting_command_gives_away_neither_sheets_nor_dice_nor_an_npcs_question():
    state = play(ambush(foe(guard="ask", vigour=77)), lunge("a", "foe"), 1).state
    seen = str(storage.dump(views.view(state)))
    for secret in ("ghost", "77", "attack:a", "guard", "duck"):
        assert secret not in seen.replace("{'guard': 'stand'}", "")
    assert views.view(state).pending.question.default is None


def test_a_players_question_is_in_the_view():
    state = play(duel(foe(), duellist("a", 1, guard="ask")), lunge("foe", "a"), 1).state
    assert views.view(state).questions == state.questions


def test_a_veiled_event_cannot_be_worked_back():
    figures = (Figure("@bonus", 7, secret=True), Figure("@cover", 2))
    roll = Roll("k", "damage", "1d10+9", (Die(10, 4),), 13, "", 41, figures, True, 2)
    seen = veil_event(
        Event("cut", terms={"n": 1, "left": 5}, figures=figures, roll=roll, secret=("left",))
    )
    assert (seen.terms, seen.figures, seen.veiled) == ({"n": 1}, figures[1:], True)
    bare = replace(roll, formula="1d10", total=4, target=None, degrees=None, figures=figures[1:])
    assert seen.roll == bare


def test_a_preview_gives_odds_or_the_refusal():
    state = views.view(ambush(foe()))
    assert views.preview(state, lunge("a", "foe", modifier=1)).chance == 4 / 6
    assert views.refusal_of(state, lunge("a", "a")).code == "own_blade"


def test_an_offer_finds_arguments_that_are_legal_or_says_why_none_are():
    beaten = duellist("beaten", 1, cuts=6)
    (offer,) = views.offers(views.view(ambush(beaten, foe())), "a")
    assert (offer.args, offer.refusal) == ({"target": "foe"}, None)
    (offer,) = views.offers(views.view(ambush(beaten)), "a")
    assert offer.refusal.key == "refusal.already_beaten"


def test_a_turn_can_be_planned_before_it_comes():
    state = ambush(foe())
    assert views.refusal_of(views.as_if_their_turn(state, "foe"), lunge("foe", "a")) is None
    assert [act.args for act in autopilot.plan(state, "foe")] == [{"target": "a"}]
