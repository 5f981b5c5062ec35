"""The games that can be played: every package under `rules` that has a `GAME`."""

import importlib
import pkgutil
from functools import cache
from typing import Any

import rules
from rules.game import Game
from rules.values import Refusal


@cache
def registry() -> dict[str, Game[Any]]:
    found = {}
    for module in pkgutil.iter_modules(rules.__path__, "rules."):
        if module.ispkg and (game := getattr(importlib.import_module(module.name), "GAME", None)):
            found[game.key] = game
    return found


def register(game: Game[Any]) -> None:
    """Add a game that lives outside this package."""
    registry()[game.key] = game


def get(system: str) -> Game[Any]:
    try:
        return registry()[system]
    except KeyError:
        raise Refusal("unknown_system", name=system, known=", ".join(registry())) from None
