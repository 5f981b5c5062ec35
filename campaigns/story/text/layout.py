"""Writes tokens as well-formed HTML, whatever order they come in, leaving out what is empty."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape

from django.conf import settings
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaigns.locking import Declined
from campaigns.story.text.markup import Token, check_depth
from campaigns.story.text.palette import COLOURS
from rules.text import UNPRINTABLE

MARKS = {"a", "code", "em", "s", "span", "strong", "sub", "sup", "u"}
MARKUP_ALLOWANCE = 20
"""Characters of markup allowed for each one of text. Word's HTML needs about ten."""

_ONLY_HOLDS = {"ul": ("li",), "ol": ("li",), "table": ("tr",), "tr": ("td", "th")}
_BELONGS_IN = {"li": ("ul", "ol"), "tr": ("table",), "td": ("tr",), "th": ("tr",)}
_SAFE_ADDRESS = re.compile(r"(https?://|mailto:|/(?![/\\]))\S{0,2000}", re.IGNORECASE)
_ATTRIBUTES = {"a": "href", "span": "data-colour"}
"""The marks that mean nothing without a value, and where it is written."""

Mark = tuple[str, str]


def check_length(characters: int, allowance: int = 1) -> None:
    limit = settings.LIMITS["post_characters"]
    if characters > limit * allowance:
        shown = number_format(limit, force_grouping=True)
        raise Declined(
            "post_too_long", _("A post can have %(limit)s characters at most."), limit=shown
        )


def write(tokens: Iterable[Token]) -> str:
    page = _HtmlWriter()
    for token in tokens:
        page.take(token)
    page.close_to(1)
    return "".join(page.blocks[0].parts)


def _collapse_spaces(text: str) -> str:
    return re.sub(r"\s+", " ", UNPRINTABLE.sub("", text))


@dataclass
class _Block:
    tag: str
    value: str = ""
    parts: list[str] = field(default_factory=list)
    filled: bool = False

    def html(self) -> str:
        inner, attributes = "".join(self.parts), ""
        if self.tag == "details":
            title = _collapse_spaces(self.value).strip()[:120] or "Spoiler"
            inner = f"<summary>{escape(title)}</summary>{inner}"
        elif self.tag == "ol" and re.fullmatch(r"(?!1$)[0-9]{1,6}", self.value):
            attributes = f' start="{self.value}"'
        return f"<{self.tag}{attributes}>{inner}</{self.tag}>"


class _HtmlWriter:
    def __init__(self) -> None:
        self.blocks = [_Block("")]
        self.marks: list[Mark] = []
        self.heading = False
        self.centred = 0
        self.line: list[str] = []
        """The paragraph being written."""
        self.written_marks: list[Mark] = []
        self.gap = ""
        """A space or line break, held back until something follows it."""
        self.characters = self.size = 0

    def take(self, token: Token) -> None:
        match token.kind:
            case "text":
                self.text(_collapse_spaces(token.value))
            case "image":
                alt = escape(_collapse_spaces(token.alt).strip()[:200])
                self.inline(f'<img data-picture="{token.value}" alt="{alt}">')
            case "line" if self.gap != "<br>":
                self.gap = "<br>"
            case "line" | "paragraph":
                self.end_paragraph()
            case "rule":
                self.end_paragraph()
                self.add("<hr>")
            case "open":
                self.open(token.tag, token.value)
                check_depth(len(self.blocks) - 1 + len(self.marks))
            case "close":
                self.close(token.tag)

    def text(self, text: str) -> None:
        if text.startswith(" "):
            self.gap = self.gap or " "
        if words := text.strip():
            self.characters += len(words) + (bool(self.line) and self.gap == " ")
            check_length(self.characters)
            self.inline(escape(words, quote=False))
            self.gap = " " if text.endswith(" ") else ""

    def inline(self, html: str) -> None:
        wanted = [
            (tag, value)
            for tag, value in dict(self.marks).items()
            if value or tag not in _ATTRIBUTES
        ]
        gap = self.gap if self.line else ""
        while self.written_marks != wanted[: len(self.written_marks)]:
            self.line.append(f"</{self.written_marks.pop()[0]}>")
        opening = "".join(
            f'<{tag} {_ATTRIBUTES[tag]}="{escape(value)}">' if tag in _ATTRIBUTES else f"<{tag}>"
            for tag, value in wanted[len(self.written_marks) :]
        )
        self.line.append(gap + opening + html)
        self.written_marks, self.gap = wanted, ""
        self.size += len(self.line[-1])
        check_length(self.size, MARKUP_ALLOWANCE)

    def end_paragraph(self) -> None:
        if self.line:
            tag = "h3" if self.heading else "p"
            closing = "".join(f"</{mark}>" for mark, _address in reversed(self.written_marks))
            align = ' data-align="center"' if self.centred else ""
            self.add(f"<{tag}{align}>{''.join(self.line)}{closing}</{tag}>")
        self.line, self.written_marks, self.gap = [], [], ""

    def add(self, html: str) -> None:
        self.make_room("p")
        self.blocks[-1].parts.append(html)
        self.blocks[-1].filled = True

    def make_room(self, tag: str) -> None:
        while (allowed := _ONLY_HOLDS.get(self.blocks[-1].tag)) and tag not in allowed:
            self.blocks.append(_Block(allowed[0]))

    def open(self, tag: str, value: str) -> None:
        if tag == "span":
            self.marks.append((tag, value if value in COLOURS else ""))
            return
        if tag in MARKS:
            address = UNPRINTABLE.sub("", value).strip().replace(" ", "%20")
            address = f"https://{address}" if address.startswith("www.") else address
            self.marks.append((tag, address if _SAFE_ADDRESS.fullmatch(address) else ""))
            return
        self.end_paragraph()
        if tag == "h3":
            self.heading = True
            return
        if tag == "center":
            self.centred += 1
            return
        if tag in _BELONGS_IN:
            home = self.find(*_BELONGS_IN[tag]) or (tag != "li" and self.find("table"))
            if not home:
                return
            self.close_to(home + 1)
        self.make_room(tag)
        self.blocks.append(_Block(tag, value))

    def close(self, tag: str) -> None:
        if tag in MARKS:
            places = [index for index, mark in enumerate(self.marks) if mark[0] == tag]
            if places:
                del self.marks[places[-1]]
            return
        self.end_paragraph()
        if tag == "h3":
            self.heading = False
        elif tag == "center":
            self.centred = max(0, self.centred - 1)
        elif place := self.find(tag):
            self.close_to(place)

    def find(self, *tags: str) -> int:
        return max((at for at, block in enumerate(self.blocks) if block.tag in tags), default=0)

    def close_to(self, depth: int) -> None:
        self.end_paragraph()
        while len(self.blocks) > depth:
            block = self.blocks.pop()
            # Empty cells and rows keep a table's shape.
            if block.filled or (block.tag == "tr" and block.parts) or block.tag in ("td", "th"):
                self.blocks[-1].parts.append(block.html())
                self.blocks[-1].filled |= block.filled
