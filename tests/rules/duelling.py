"""Short ways to set up and play the third game, which the core's tests use."""

import pytest
from msgspec.structs import replace

from rules import engine
from rules.commands import Act, Start
from rules.dice import Scripted
from rules.state import FOES, PARTY, Actor
from rules.values import Refusal
from tests.third_game.duel import Sheet


def duellist(key, speed, *, player=True, guard="stand", hidden=False, **sheet):
    side = PARTY if player else FOES
    actor = Actor(key, key.title(), Sheet(speed, **sheet), player, side, hidden)
    return replace(actor, standing={"guard": guard})


def play(state, command, *faces):
    dice = Scripted(faces)
    outcome = engine.resolve(state, command, dice)
    assert not dice.unused
    return outcome


def duel(*actors, **start):
    return play(engine.new_state("duel", actors), Start(**start)).state


def lunge(actor, target, **extras):
    return Act(actor, "attack", {"target": target, "stun": extras.pop("stun", False)}, **extras)


def refusal(state, command):
    """With no dice to give, so that a refusal after a roll would show as `script_ran_out`."""
    with pytest.raises(Refusal) as raised:
        play(state, command)
    return raised.value.code


def acting(state):
    return [actor.id for actor in state.acting]


def kinds(outcome):
    return [event.kind for event in outcome.events]
