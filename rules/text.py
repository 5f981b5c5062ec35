"""Text without its accents or case: for comparing, and for the keys that commands use."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from itertools import filterfalse
from typing import Protocol, TypeVar

UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")
# U+0345, the Greek iota written under a vowel, is searched as the letter that it is.
_ACCENTS = frozenset(map(chr, range(0x300, 0x370))) - {"\u0345"}


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_N = TypeVar("_N", bound=_Named)


def _fold(text: str, is_mark: Callable[[str], object]) -> str:
    """What comes of this is stored, in posts and in commands: changing it takes an upgrade."""
    return "".join(filterfalse(is_mark, unicodedata.normalize("NFKD", text))).casefold()


def fold(text: str) -> str:
    """Text as it is compared: `Íñigo` gives `inigo`. Marks such as the one in `ガ` stay."""
    return _fold(UNPRINTABLE.sub("", text), _ACCENTS.__contains__)


@lru_cache(maxsize=4096)
def slug(name: str, blank: str = "_") -> str:
    """A readable, stable key: `@weapon.bolter` and `Bólter` both give `bolter`."""
    bare = name.rpartition(".")[2] if name.startswith("@") else name
    return re.sub(r"\W+", "_", _fold(bare, unicodedata.combining)).strip("_")[:80] or blank


def by_slug(rows: Iterable[_N], reserved: Container[str] = (), blank: str = "_") -> dict[str, _N]:
    """Rows by their names' slugs. One whose slug is taken or reserved gets `slug_2`."""
    found: dict[str, _N] = {}
    for row in rows:
        key = stem = slug(row.name, blank)
        copy = 1
        while key in found or key in reserved:
            copy += 1
            key = f"{stem}_{copy}"
        found[key] = row
    return found
