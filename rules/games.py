"""The games that can be played: those under `rules`, and those that other packages declare."""

import importlib
import pkgutil
from functools import cache
from importlib.metadata import entry_points
from typing import Any

import rules
from rules.game import Game
from rules.values import Refusal


@cache
def registry() -> dict[str, Game[Any]]:
    """Each package under `rules` that has a `GAME`, then each `tirada.games` entry point."""
    found = {}
    for module in pkgutil.iter_modules(rules.__path__, "rules."):
        if module.ispkg and (game := getattr(importlib.import_module(module.name), "GAME", None)):
            found[game.key] = game
    for entry in entry_points(group="tirada.games"):
        installed = entry.load()
        found[installed.key] = installed
    return found


def register(game: Game[Any]) -> None:
    """Add a game that no entry point declares."""
    registry()[game.key] = game


def get(system: str) -> Game[Any]:
    try:
        return registry()[system]
    except KeyError:
        raise Refusal("unknown_system", name=system, known=", ".join(registry())) from None
