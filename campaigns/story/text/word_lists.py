"""Word copies a list as paragraphs, each with a level and a typed bullet. This makes it a list."""

import re
from dataclasses import dataclass

_ITEM = re.compile(r"mso-list\s*:\s*(l\d+)\s+level(\d)")
BULLET = re.compile(r"mso-list\s*:\s*ignore")
"""The style of the element that holds an item's bullet or number."""
_NUMBER = re.compile(r"\(?(?:(\d{1,6})[\d.)]*|[a-zA-Z]{1,6}[.)])")


@dataclass
class Item:
    list_id: str
    level: int
    bullet: str = ""

    @classmethod
    def of(cls, style: str) -> "Item | None":
        found = _ITEM.search(style)
        return cls(found[1], int(found[2])) if found else None

    @property
    def list_tag(self) -> tuple[str, str]:
        """The tag of the list that this item would begin, and its first number."""
        number = _NUMBER.fullmatch(self.bullet.strip())
        return ("ol", number[1] or "") if number else ("ul", "")

    def ends(self, first: "Item") -> bool:
        """Whether this item comes after the end of the list that `first` began."""
        return first.level > self.level or (
            first.level == self.level and first.list_id != self.list_id
        )
