"""Reads HTML, plain text and BBCode into one flat list of tokens, which `layout` writes out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser

import bbcode
from django.conf import settings
from django.utils.translation import gettext as _

from campaigns.locking import Declined


@dataclass(slots=True)
class Token:
    kind: str
    """`open` and `close` have a tag. Others: `text`, `line`, `paragraph`, `rule`, `image`."""
    tag: str = ""
    value: str = ""
    """The text, a link's address, a spoiler's title, a list's first number or a picture's uid."""
    alt: str = ""


LINE, PARAGRAPH, RULE = Token("line"), Token("paragraph"), Token("rule")

_KEPT = {"a", "blockquote", "code", "details", "em", "s", "strong", "sub", "sup", "u"}
_KEPT |= {"li", "ol", "ul", "table", "td", "th", "tr"}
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
_NOT_BOLD = re.compile(r"(?<![\w-])font-weight\s*:\s*(normal|[1-4]00)")
_PICTURE = re.compile(r"(?:.*/c/\w+/pictures/)?([a-z0-9]{12})/?")
_ADDRESS = re.compile(r"(https?://[^\s<>\[\]«»\"“”]*[^\s<>\[\]«»\"“”.,;:!?')…—])")


def check_depth(depth: int) -> None:
    if depth > (limit := settings.LIMITS["post_depth"]):
        raise Declined(_("Formatting can be nested %(limit)s deep at most.") % {"limit": limit})


def read_text(text: str) -> list[Token]:
    lines = re.split(r"\r\n?|\n", text)
    return [token for line in lines for token in (Token("text", value=line), LINE)]


def read_html(html: str) -> list[Token]:
    reader = _HtmlReader()
    reader.feed(html)
    # Not `close()`, which takes quadratic time over unfinished tags. What is left is text.
    reader.handle_data(unescape(reader.rawdata))
    return reader.tokens


def _image(source: str, alt: str) -> list[Token]:
    """Pages load nothing from other sites, so an image that lives elsewhere becomes a link."""
    if own := _PICTURE.fullmatch(source[:300]):
        return [Token("image", value=own[1], alt=alt)]
    if not source.startswith(("http://", "https://")):
        return [Token("text", value=alt)]
    return [Token("open", "a", source), Token("text", value=alt or source), Token("close", "a")]


class _HtmlReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tokens: list[Token] = []
        self.open: list[tuple[str, list[Token]]] = []

    def inside(self, *tags: str) -> bool:
        return any(tag in tags for tag, _opened in self.open)

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        return self.parse_bogus_comment(i)  # Word's <![if …]>, and anything that looks like it.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "img":
            self.tokens += _image(
                given.get("data-picture") or given.get("src", ""), given.get("alt", "")
            )
        elif tag in ("br", "hr"):
            self.tokens.append(LINE if tag == "br" else RULE)
        elif tag not in _EMPTY:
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

    def handle_endtag(self, tag: str) -> None:
        while self.inside(tag):
            closed, opened = self.open.pop()
            self.tokens += [Token("close", token.tag) for token in reversed(opened)]
            if closed in _PARAGRAPHS:
                self.tokens.append(PARAGRAPH)
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        if not data or self.inside(*_UNSHOWN):
            return
        spoilers = [opened[0] for tag, opened in self.open if tag == "details"]
        if spoilers and self.inside("summary"):
            spoilers[-1].value += data
        elif self.inside("pre"):
            self.tokens += read_text(data)[:-1]
        else:
            self.tokens.append(Token("text", value=data.replace("\r", " ").replace("\n", " ")))


BBCODE = {
    "b": "strong",
    "i": "em",
    "u": "u",
    "s": "s",
    "sub": "sub",
    "sup": "sup",
    "code": "code",
    "url": "a",
    "quote": "blockquote",
    "spoiler": "details",
    "h": "h3",
    "img": "",
    "list": "ul",
    "ul": "ul",
    "ol": "ol",
    "li": "li",
    "table": "table",
    "tr": "tr",
    "td": "td",
    "th": "th",
    **dict.fromkeys(("color", "colour", "size", "font", "center", "left", "right", "justify"), ""),
}
_tokenizer = bbcode.Parser(install_defaults=False)
for _name in (*BBCODE, "*", "hr"):
    _tokenizer.add_simple_formatter(_name, "")


def with_bbcode(tokens: list[Token]) -> list[Token]:
    """Turn the BBCode and bare addresses in text into formatting. A lone tag stays as typed."""
    found = [piece for token in tokens for piece in _split_tags(token)]
    closers = _pair(found)
    closing = {end: found[start] for start, end in closers.items()}
    result: list[Token] = []
    lists = links = skip_to = 0
    for index, token in enumerate(found):
        if index < skip_to:
            continue
        if index in closers and token.tag in ("img", "url", "code"):
            inner = found[index + 1 : closers[index]]
            if (whole := _verbatim(token, inner)) is not None:
                result += whole
                skip_to = closers[index] + 1
                continue
        if index in closers:
            meant = _opening(token)
        elif index in closing:
            meant = [Token("close", tag)] if (tag := _html_tag(closing[index])) else []
        elif token.kind == "start" and token.tag == "hr":
            meant = [RULE]
        elif token.kind in ("start", "end") and token.tag == "*" and lists:
            meant = [Token("open" if token.kind == "start" else "close", "li")]
        elif token.kind == "text" and not links:
            meant = _linked(token.value)
        else:
            meant = [_as_typed(token)]
        for each in meant:
            step = {"open": 1, "close": -1}.get(each.kind, 0)
            lists += step * (each.tag in ("ul", "ol"))
            links += step * (each.tag == "a")
        result += meant
    return result


def _split_tags(token: Token) -> Iterator[Token]:
    """BBCode tags come out as `start` and `end` tokens, with what was typed as their `alt`."""
    if token.kind != "text" or "[" not in token.value:
        yield token
        return
    # One bracket at a time: an apostrophe in a tag would make the tokenizer swallow all the rest.
    for piece in re.split(r"(\[[^\[\]]{1,2100}\])", token.value):
        bracketed = piece.startswith("[") and piece.endswith("]") and piece.count("[") == 1
        parts = _tokenizer.tokenize(piece.replace("'", "\0")) if bracketed else []
        if len(parts) != 1 or parts[0][0] not in (
            _tokenizer.TOKEN_TAG_START,
            _tokenizer.TOKEN_TAG_END,
        ):
            yield Token("text", value=piece)
        elif parts[0][0] == _tokenizer.TOKEN_TAG_END:
            yield Token("end", parts[0][1], alt=piece)
        else:
            name, options = parts[0][1:3]
            value = options.get(name) or options.get("author") or ""
            yield Token("start", name, value.replace("\0", "'"), alt=piece)


def _pair(tokens: list[Token]) -> dict[int, int]:
    waiting: dict[str, list[int]] = defaultdict(list)
    closers = {}
    for index, token in enumerate(tokens):
        if token.kind == "start" and token.tag in BBCODE:
            waiting[token.tag].append(index)
        elif token.kind == "end" and waiting[token.tag]:
            closers[waiting[token.tag].pop()] = index
    ends, depth = set(closers.values()), 0
    for index in range(len(tokens)):
        depth += (index in closers) - (index in ends)
        check_depth(depth)
    return closers


def _as_typed(token: Token) -> Token:
    return Token("text", value=token.alt) if token.kind in ("start", "end") else token


def _verbatim(start: Token, inner: list[Token]) -> list[Token] | None:
    """A tag whose content is not formatted: code, or an address."""
    typed = [_as_typed(token) for token in inner]
    if start.tag == "code":
        return [Token("open", "code"), *typed, Token("close", "code")]
    address = "".join(token.value for token in typed if token.kind == "text").strip()
    if (start.tag == "url" and start.value) or not re.fullmatch(r"[^\s\[\]]+", address):
        return None
    if start.tag == "img":
        return (
            _image(address, start.value) if "/" in address or _PICTURE.fullmatch(address) else typed
        )
    return [Token("open", "a", address), Token("text", value=address), Token("close", "a")]


def _html_tag(start: Token) -> str:
    return "ol" if start.tag == "list" and start.value else BBCODE[start.tag]


def _opening(start: Token) -> list[Token]:
    tag = _html_tag(start)
    if tag == "blockquote" and start.value:
        name = [Token("open", "strong"), Token("text", value=start.value), Token("close", "strong")]
        return [Token("open", tag), *name, PARAGRAPH]
    return [Token("open", tag, start.value if tag in ("a", "details", "ol") else "")] if tag else []


def _linked(text: str) -> list[Token]:
    tokens = []
    for index, part in enumerate(_ADDRESS.split(text)):
        words = Token("text", value=part)
        tokens += [Token("open", "a", part), words, Token("close", "a")] if index % 2 else [words]
    return tokens
