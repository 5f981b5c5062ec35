"""Links from a campaign to itself, which have to survive its getting new addresses.

In a backup they name no server and no id: `https://host/p/k64c8x6nw4mv/` is `http://tirada/p/~p12/`,
the twelfth post. That is no longer than the original, so a post stays within its limit.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models

from campaigns.ids import new_uid
from campaigns.models import Campaign
from tirada.backups.contents import TABLES, Row, Table

_SITE = "http://tirada"
_LETTERS = {"c": "campaign", "s": "scenes", "p": "posts", "r": "rolls", "f": "fights"}
_TABLES = {table.name: table for table in TABLES}
_REST = r"[\w/?#=&;%~-]*"
_LINK = re.compile(
    rf'(https?://[\w.:\[\]-]{{1,260}}|(?<=href="))(/([cspr])/([a-z0-9]{{12}})\b{_REST})'
)
_PACKED = re.compile(rf"{_SITE}(/[cspr]/~{_REST})")
_UID = re.compile(r"\b[a-z0-9]{12}\b")
_PLACE = re.compile(rf"~([{''.join(_LETTERS)}])([1-9][0-9]{{0,9}})")


def _rewrite(table: Table, row: Row, change: Callable[[str], str]) -> None:
    for field in table.fields:
        if isinstance(field, models.TextField):
            row[field.name] = change(row[field.name])
    for key in ("body", "notes"):
        if key in row.get("draft", ()):
            row["draft"][key] = change(row["draft"][key])


class LinkPacker:
    """A packed link that a player typed is spoilt, or it would fetch them a secret post's id."""

    def __init__(self, campaign: Campaign, numbers: Mapping[str, Mapping[Any, int]]) -> None:
        self.campaign, self.numbers = campaign, numbers
        self.place = lru_cache(10_000)(self._place)

    def rewrite(self, table: Table, row: Row) -> None:
        _rewrite(table, row, self._text)

    def _text(self, text: str) -> str:
        return _LINK.sub(self._link, text.replace(f"{_SITE}/", "http://Tirada/"))

    def _link(self, found: re.Match[str]) -> str:
        """Pack a link of this campaign's, known by its id since a site can change its name."""
        if not self.place(found[4], found[3]):
            return found[0]
        path = found[2].replace("~", "_")
        return _SITE + _UID.sub(lambda uid: self.place(uid[0], "cspfr") or uid[0], path)

    def _place(self, uid: str, letters: str) -> str:
        for letter in letters:
            name = _LETTERS[letter]
            rows = _TABLES[name].rows(self.campaign).filter(uid=uid)
            if pk := rows.values_list("pk", flat=True).first():
                return f"~{letter}{self.numbers[name][pk]}"
        return ""


class LinkUnpacker:
    """A link can point ahead, so a row's id is chosen when the first link to it is met."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.counts = counts
        self.uids: dict[tuple[str, int], str] = {}

    def rewrite(self, table: Table, row: Row) -> None:
        _rewrite(table, row, lambda text: _PACKED.sub(self._link, text))

    def _link(self, found: re.Match[str]) -> str:
        return settings.SITE_URL + _PLACE.sub(self._uid, found[1])

    def _uid(self, found: re.Match[str]) -> str:
        name, number = _LETTERS[found[1]], int(found[2])
        if number > self.counts[name]:
            return found[0]
        return self.uids.setdefault((name, number), new_uid())

    def chosen(self, table: Table, number: int) -> Row:
        uid = self.uids.get((table.name, number))
        return {"uid": uid} if uid else {}
