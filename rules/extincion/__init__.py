"""Extinción: d20 survival horror in which the players roll every test (docs/extincion.md)."""

from rules.extincion.actions import ACTIONS
from rules.extincion.checks import check
from rules.extincion.game import Extincion
from rules.extincion.sheet import Sheet

GAME = Extincion()

__all__ = ["ACTIONS", "GAME", "Sheet", "check"]
