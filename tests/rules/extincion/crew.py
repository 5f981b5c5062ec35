"""Short ways to set up Extinción."""

from msgspec.structs import replace

from rules import engine
from rules.commands import Create, Start
from rules.dice import Scripted, Seeded


def made(key, player, options=None, **values):
    state = engine.new_state("extincion", options=options)
    return engine.resolve(state, Create(key, key.title(), player, values), Seeded(0)).state.actors[
        0
    ]


def ana(standing=None, **values):
    usual = {"strength": 12, "dexterity": 13, "constitution": 13, "nerves": 10, "max_hp": 99}
    return replace(made("ana", True, **usual | values), standing=standing or {})


def foe(key="foe", **values):
    return made(key, False, **{"max_hp": 99} | values)


def table(*actors, **options):
    return engine.new_state("extincion", actors, options)


def fight(*actors, distance=1, first=True, mapped=True, **options):
    """The players all act `first`, or all last."""
    dice = Scripted([1 if first else 20] * 20)
    return engine.resolve(table(*actors, **options), Start(distance, mapped), dice).state


def weapon(kind, held=True, **columns):
    return {"name": kind, "kind": kind, "held": held, **columns}
