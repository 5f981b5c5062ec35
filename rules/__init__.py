"""The games themselves: no Django, no I/O, no clock, no global randomness, no display text."""

import importlib
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    """Lets `import rules` be enough for `rules.dice` and each game."""
    try:
        return importlib.import_module(f"rules.{name}")
    except ModuleNotFoundError as error:
        if error.name != f"rules.{name}":
            raise
        raise AttributeError(name) from None
