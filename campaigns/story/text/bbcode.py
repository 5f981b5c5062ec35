"""BBCode, read out of the text of tokens and written back from them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from bbcode import Parser

from campaigns.story.text import palette
from campaigns.story.text.markup import PARAGRAPH, PICTURE, RULE, Token, check_depth, image

_TAGS = {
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
    **dict.fromkeys(("color", "colour"), "span"),
    **dict.fromkeys(("center", "centre", "centro", "centrar"), "center"),
    **dict.fromkeys(("size", "font", "align", "left", "right", "justify"), ""),
}
_NAMES = {"strong": "b", "em": "i", "a": "url", "blockquote": "quote", "details": "spoiler"}
_NAMES |= {"h3": "h", "ul": "list", "ol": "list", "span": "color"}
_ADDRESS = re.compile(r"(https?://[^\s<>\[\]«»\"“”]*[^\s<>\[\]«»\"“”.,;:!?'(…—])")
_QUOTED_NAME = re.compile(
    r"""\b(?:quote|author|name)\s*=\s*+
    (?:(?P<mark>["'])(?P<quoted>.*?)(?P=mark)|(?P<bare>.*?))(?=\s++\w+=|\s*+\])""",
    re.IGNORECASE | re.VERBOSE,
)
_POST_NUMBER = re.compile(r";\s*n?\d+$|,\s*post:\s*\d.*")
_tokenizer = Parser(install_defaults=False)
for _name in (*_TAGS, "*", "hr"):
    _tokenizer.add_simple_formatter(_name, "")


def read(tokens: list[Token]) -> list[Token]:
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
    """Split BBCode tags out of text, as `start` and `end` tokens whose `alt` is what was typed."""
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
            value = (options.get(name) or "").replace("\0", "'")
            if value.startswith("'") and value.endswith("'"):
                value = value[1:-1]
            yield Token("start", name, _quoted_name(piece) if name == "quote" else value, alt=piece)


def _quoted_name(tag: str) -> str:
    """Who a `[quote]` is by, without the post's number and date that forums add."""
    found = _QUOTED_NAME.search(" ".join(tag.split()))
    return _POST_NUMBER.sub("", found["quoted"] or found["bare"] or "").strip() if found else ""


def _pair(tokens: list[Token]) -> dict[int, int]:
    waiting: dict[str, list[int]] = defaultdict(list)
    closers = {}
    for index, token in enumerate(tokens):
        if token.kind == "start" and token.tag in _TAGS:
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
            image(address, start.value) if "/" in address or PICTURE.fullmatch(address) else typed
        )
    return [Token("open", "a", address), Token("text", value=address), Token("close", "a")]


def _html_tag(start: Token) -> str:
    if start.tag == "align" and _TAGS.get(start.value.lower()) == "center":
        return "center"
    return "ol" if start.tag == "list" and start.value else _TAGS[start.tag]


def _opening(start: Token) -> list[Token]:
    tag = _html_tag(start)
    if tag == "span":
        return [Token("open", tag, palette.nearest(start.value))]
    if tag == "blockquote" and start.value:
        name = [Token("open", "strong"), Token("text", value=start.value), Token("close", "strong")]
        return [Token("open", tag), *name, PARAGRAPH]
    return [Token("open", tag, start.value if tag in ("a", "details", "ol") else "")] if tag else []


def _linked(text: str) -> list[Token]:
    tokens = []
    for index, part in enumerate(_ADDRESS.split(text)):
        if index % 2:
            address = _without_outer_brackets(part)
            tokens += [
                Token("open", "a", address),
                Token("text", value=address),
                Token("close", "a"),
            ]
            part = part[len(address) :]
        tokens.append(Token("text", value=part))
    return tokens


def _without_outer_brackets(address: str) -> str:
    """An address up to any closing bracket that it did not open, which is the sentence's."""
    depth = 0
    for bracket in re.finditer(r"[()]", address):
        depth += 1 if bracket[0] == "(" else -1
        if depth < 0:
            return address[: bracket.start()].rstrip(".,;:!?'…—")
    return address


def write(tokens: list[Token]) -> str:
    text = "".join(map(_typed, tokens))
    text = re.sub(r"\n+(\[/(?:quote|spoiler|td|th|list)\]|\[\*\])", r"\n\1", text)
    text = re.sub(r"(\[(?:\*|td|th|quote)\])\n+", r"\1", text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _typed(token: Token) -> str:
    name = _NAMES.get(token.tag, token.tag)
    match token.kind:
        case "open" if name == "li":
            return "[*]"
        case "open":
            return f"[{name}{_option(token.value or ('1' if token.tag == 'ol' else ''))}]"
        case "close":
            return "" if name == "li" else f"[/{name}]"
        case "image":
            return f"[img{_option(token.alt)}]{token.value}[/img]"
    return {"line": "\n", "paragraph": "\n\n", "rule": "[hr]"}.get(token.kind, token.value)


def _option(value: str) -> str:
    value = value.replace("[", "%5B").replace("]", "%5D").replace("\\", "\\\\").replace('"', '\\"')
    return f'="{value}"' if value else ""
