"""Deathwatch (d100). `docs/deathwatch.md` lists its actions and rulings."""

from rules.deathwatch.catalogue import ACTIONS
from rules.deathwatch.game import GAME
from rules.deathwatch.harm.damage import soak
from rules.deathwatch.harm.locations import Location, hit_locations
from rules.deathwatch.rolling.checks import check
from rules.deathwatch.sheet import Sheet

__all__ = ["ACTIONS", "GAME", "Location", "Sheet", "check", "hit_locations", "soak"]
