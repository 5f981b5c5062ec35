"""Readable, stable keys for what a sheet lists, since orders are posted ahead of their turn."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol, TypeVar


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """`@weapon.bolter` and `Bólter` both give `bolter`."""
    bare = name.rpartition(".")[2] if name.startswith("@") else name
    letters = (c for c in unicodedata.normalize("NFKD", bare) if not unicodedata.combining(c))
    return re.sub(r"\W+", "_", "".join(letters).casefold()).strip("_")[:80] or "_"


def by_slug(rows: Iterable[N]) -> dict[str, N]:
    """A second row of the same name is `name_2`."""
    found: dict[str, N] = {}
    for row in rows:
        key, copy = slug(row.name), 1
        while key in found:
            copy += 1
            key = f"{slug(row.name)}_{copy}"
        found[key] = row
    return found
