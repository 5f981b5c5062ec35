"""Lists by cursor. A cursor names a row by its public id, so it counts nothing that is hidden."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from tirada.api import errors

PAGE_SIZE, MOST = 100, 500
START, END = "start", "end"
CURSOR = r"^(?:start|end|([ab])([a-z0-9]{1,12})(?:-([0-9a-f]{1,15}))?)$"


@dataclass
class Cursor:
    """Just after a row or, `backwards`, just before it. With no row, at one end of the list."""

    backwards: bool = False
    uid: str = ""
    revision: int = 0

    def __str__(self) -> str:
        if not self.uid:
            return END if self.backwards else START
        return f"{'ab'[self.backwards]}{self.uid}" + (f"-{self.revision:x}" * bool(self.revision))


class Pager:
    def __init__(self, request: Request) -> None:
        self.url = request.build_absolute_uri()
        size = request.query_params.get("limit", str(PAGE_SIZE))
        if not re.fullmatch("[0-9]{1,9}", size) or not 1 <= int(size) <= MOST:
            raise errors.invalid(_("The limit is from 1 to %(n)s.") % {"n": MOST}, "limit")
        self.size = int(size)
        found = re.fullmatch(CURSOR, request.query_params.get("cursor", START))
        if found is None:
            raise errors.invalid(_("That is not a cursor. Take one from a list."), "cursor")
        backwards = found[0] == END or found[1] == "b"
        self.cursor = Cursor(backwards, found[2] or "", int(found[3] or "0", 16))
        self.links: dict[str, str | None] = {"next": None, "previous": None}

    def link(self, cursor: Cursor) -> str:
        return replace_query_param(self.url, "cursor", str(cursor))

    def take(self, rows: QuerySet[Any], among: QuerySet[Any] | None = None) -> list[Any]:
        """A page, oldest first. The cursor's row is looked for `among` those that ever were."""
        cursor = self.cursor
        if cursor.uid:
            key = (
                (rows if among is None else among).filter(uid=cursor.uid).values_list("pk").first()
            )
            if key is None:
                raise errors.not_found("cursor")
            rows = rows.filter(**{"pk__lt" if cursor.backwards else "pk__gt": key[0]})
        found = list(rows.order_by("-pk" if cursor.backwards else "pk")[: self.size + 1])
        return self.settle(found, lambda row: (row.uid, 0))

    def settle(self, found: list[Any], place: Callable[[Any], tuple[str, int]]) -> list[Any]:
        """Make a page of `found`: in the cursor's direction, with a row over if there is more."""
        cursor, more, page = self.cursor, len(found) > self.size, found[: self.size]
        if cursor.backwards:
            page.reverse()
        behind = bool(cursor.uid)
        before, after = (more, behind) if cursor.backwards else (behind, more)
        if before:
            self.links["previous"] = self.link(Cursor(True, *(place(page[0]) if page else ())))
        if after:
            self.links["next"] = self.link(Cursor(False, *(place(page[-1]) if page else ())))
        return page

    def page(self, results: list[Any]) -> dict[str, Any]:
        return {**self.links, "results": results}
