"""Reads HTML and plain text into one flat list of tokens, which `layout` writes out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser

from django.conf import settings
from django.utils.translation import gettext as _

from campaigns.locking import Declined
from campaigns.story.text import word_lists


@dataclass(slots=True)
class Token:
    kind: str
    """`open` and `close` have a tag. Others: `text`, `line`, `paragraph`, `rule`, `image`."""
    tag: str = ""
    value: str = ""
    """The text, an address, a spoiler's title, a first number, a colour or a picture's uid."""
    alt: str = ""


LINE, PARAGRAPH, RULE = Token("line"), Token("paragraph"), Token("rule")

_KEPT = {"a", "blockquote", "code", "details", "em", "s", "strong", "sub", "sup", "u"}
_KEPT |= {"center", "li", "ol", "ul", "table", "td", "th", "tr"}
_TAGS = {
    **{tag: tag for tag in _KEPT},
    "b": "strong",
    "i": "em",
    "cite": "em",
    "del": "s",
    "strike": "s",
    "pre": "code",
    **{f"h{level}": "h3" for level in range(1, 7)},
}
_PARAGRAPHS = {"p", "div", "pre", "section", "article", "dd", "dt", "caption", "figcaption"}
_UNSHOWN = {"script", "style", "title", "template", "svg", "math", "xml", "iframe", "object"}
_EMPTY = {"area", "base", "col", "embed", "input", "link", "meta", "source", "track", "wbr"}
_SELF_ENDING = {"p", "li", "td", "th", "tr", "dd", "dt"}
_STYLES = {
    "strong": re.compile(r"(?<![\w-])font-weight\s*:\s*(bold|[6-9]00)"),
    "em": re.compile(r"(?<![\w-])font-style\s*:\s*italic"),
    "s": re.compile(r"text-decoration[^;]{0,40}line-through"),
    "u": re.compile(r"text-decoration[^;]{0,40}underline"),
}
_CENTRED = re.compile(r"text-align\s*:\s*(-\w+-)?center")
_ALIGNABLE = {"p", "div", "td", "th", *(f"h{level}" for level in range(1, 7))}
_NOT_BOLD = re.compile(r"(?<![\w-])font-weight\s*:\s*(normal|[1-4]00)")
PICTURE = re.compile(r"(?:.*/c/\w+/pictures/)?([a-z0-9]{12})/?")


def check_depth(depth: int) -> None:
    if depth > (limit := settings.LIMITS["post_depth"]):
        raise Declined(
            "post_too_deep", _("Formatting can be nested %(limit)s deep at most."), limit=limit
        )


def read_text(text: str) -> list[Token]:
    lines = re.split(r"\r\n?|\n", text)
    return [token for line in lines for token in (Token("text", value=line), LINE)]


def read_html(html: str) -> list[Token]:
    reader = _HtmlReader()
    reader.feed(html)
    # Not `close()`, which takes quadratic time over unfinished tags. What is left is text.
    reader.handle_data(unescape(reader.rawdata))
    reader.end_lists()
    return reader.tokens


def image(source: str, alt: str) -> list[Token]:
    """The tokens for an image. One on another site becomes a link, as pages load nothing there."""
    if own := PICTURE.fullmatch(source[:300]):
        return [Token("image", value=own[1], alt=alt)]
    if not source.startswith(("http://", "https://")):
        return [Token("text", value=alt)]
    return [Token("open", "a", source), Token("text", value=alt or source), Token("close", "a")]


class _HtmlReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tokens: list[Token] = []
        self.open: list[tuple[str, list[Token]]] = []
        self.lists: list[tuple[word_lists.Item, str]] = []
        """Word's lists that are open: the first item and the tag of each."""
        self.item: word_lists.Item | None = None
        """The item of one of them that is being read, until it is placed in its list."""
        self.bullet_depth = 0
        """Inside that item's bullet: how many elements were open at its start."""

    def inside(self, *tags: str) -> bool:
        return any(tag in tags for tag, _opened in self.open)

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        return self.parse_bogus_comment(i)  # Word's <![if …]>, and anything that looks like it.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._follow_lists(tag, given.get("style", "").lower())
        if tag == "img" and not self.bullet_depth:
            self._place_item()
            self.tokens += image(
                given.get("data-picture") or given.get("src", ""), given.get("alt", "")
            )
        elif tag in ("br", "hr"):
            self.tokens.append(LINE if tag == "br" else RULE)
        elif tag not in _EMPTY and tag != "img":
            if tag in _SELF_ENDING and self.open and self.open[-1][0] == tag:
                self.handle_endtag(tag)
            opened = list(self._meaning(tag, given))
            self.tokens += [PARAGRAPH, *opened] if tag in _PARAGRAPHS else opened
            self.open.append((tag, opened))
            # Wrappers are dropped, so they get more room than the formatting that `layout` counts.
            check_depth(len(self.open) // 2)

    def _meaning(self, tag: str, given: dict[str, str]) -> Iterator[Token]:
        style = given.get("style", "").lower()
        kept = _TAGS.get(tag)
        # Google Docs wraps whatever is copied from it in <b style="font-weight:normal">.
        if kept and not (kept == "strong" and _NOT_BOLD.search(style)):
            yield Token("open", kept, given.get({"a": "href", "ol": "start"}.get(kept, ""), ""))
        for mark, pattern in _STYLES.items() if style else ():
            if pattern.search(style) and not (mark == "u" and (tag == "a" or self.inside("a"))):
                yield Token("open", mark)
        # A word processor's colours are fixed for white paper, so only the palette's are read.
        if tag == "span" and "data-colour" in given:
            yield Token("open", "span", given["data-colour"])
        align = given.get("data-align") or given.get("align", "")
        if tag in _ALIGNABLE and (align.lower() == "center" or _CENTRED.search(style)):
            yield Token("open", "center")

    def _follow_lists(self, tag: str, style: str) -> None:
        if self.item and word_lists.BULLET.search(style):
            self.bullet_depth = len(self.open) + 1
        elif tag in _PARAGRAPHS or tag in _ALIGNABLE or tag in ("table", "ul", "ol", "hr"):
            self.item = word_lists.Item.of(style) if tag == "p" else None
            if not self.item:
                self.end_lists()

    def _place_item(self) -> None:
        """Put Word's item in its list. That waits for its text, as its bullet tells which kind."""
        if not (item := self.item):
            return
        while self.lists and item.ends(self.lists[-1][0]):
            self.tokens.append(Token("close", self.lists.pop()[1]))
        if not self.lists or self.lists[-1][0].level < item.level:
            tag, start = item.list_tag
            self.lists.append((item, tag))
            self.tokens.append(Token("open", tag, start))
        self.tokens.append(Token("open", "li"))
        self.item = None

    def end_lists(self) -> None:
        while self.lists:
            self.tokens.append(Token("close", self.lists.pop()[1]))

    def handle_endtag(self, tag: str) -> None:
        while self.inside(tag):
            closed, opened = self.open.pop()
            if len(self.open) < self.bullet_depth:
                self.bullet_depth = 0
            if closed in ("td", "th", "div", "blockquote"):
                self.end_lists()
            self.tokens += [Token("close", token.tag) for token in reversed(opened)]
            if closed in _PARAGRAPHS:
                self.tokens.append(PARAGRAPH)
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        if not data or self.inside(*_UNSHOWN):
            return
        if self.item and self.bullet_depth:
            self.item.bullet += data
            return
        if data.strip():
            self._place_item()
        spoilers = [opened[0] for tag, opened in self.open if tag == "details"]
        if spoilers and self.inside("summary"):
            spoilers[-1].value += data
        elif self.inside("pre"):
            self.tokens += read_text(data)[:-1]
        else:
            self.tokens.append(Token("text", value=data.replace("\r", " ").replace("\n", " ")))
