"""The usual changes that an upgrade step makes. Each returns a new value and alters none."""

from collections.abc import Callable
from typing import Any

Stored = dict[str, Any]
Change = Callable[[Stored], Stored]


def rename(old: str, new: str) -> Change:
    return lambda stored: {new if key == old else key: value for key, value in stored.items()}


def fill(key: str, value: Any) -> Change:
    """Give a value to what lacks one: a new column, or a field whose default was `value`."""
    return lambda stored: {key: value} | stored


def drop(key: str) -> Change:
    return lambda stored: {name: value for name, value in stored.items() if name != key}


def in_rows(key: str, change: Change) -> Change:
    """Make a change to each row of a list, such as a sheet's weapons. A bare name has no fields."""

    def apply(stored: Stored) -> Stored:
        rows = [change(row) if isinstance(row, dict) else row for row in stored.get(key) or ()]
        return stored | {key: rows} if rows else stored

    return apply


def add_term(key: str, term: str, value: int | float | str) -> Change:
    """Fill a new blank in the wording of an event, named by its kind, or of a phrase."""

    def apply(stored: Stored) -> Stored:
        if key not in (stored.get("kind"), stored.get("key")):
            return stored
        return stored | {"terms": {term: value} | stored.get("terms", {})}

    return apply


def add_table(name: str) -> Change:
    """Give a backup's manifest a table that it did not have, with no rows."""
    return lambda manifest: manifest | {"rows": {name: 0} | manifest["rows"]}
