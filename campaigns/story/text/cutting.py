"""Cuts bracketed tags out of formatted text."""

import re
from collections.abc import Callable, Container, Iterable, Iterator

from campaigns.story.text.markup import Token

CONTENT = ("text", "image", "line", "rule")
"""The kinds of token that say something. The others only give it shape."""
CLOSING_BRACKET = re.compile(r"\]")


def cut(
    tokens: list[Token],
    find: Callable[[str], Iterable[re.Match[str]]],
    except_in: Container[str] = (),
) -> Iterator[Token | re.Match[str]]:
    """The tokens, with each tag that `find` sees in place of its text, even one partly in bold.

    Text within the HTML tags `except_in` is left alone.
    """
    texts = list(_searchable(tokens, except_in))
    tags = list(find("".join(texts)))[::-1]
    start = done = 0
    for token, text in zip(tokens, texts, strict=True):
        end = start + len(text)
        if token.kind != "text":
            yield token
        else:
            while tags and tags[-1].start() < end:
                tag = tags.pop()
                yield Token("text", value=token.value[max(done - start, 0) : tag.start() - start])
                yield tag
                done = tag.end()
            yield Token("text", value=token.value[max(done - start, 0) :])
        start = end


def _searchable(tokens: list[Token], except_in: Container[str]) -> Iterator[str]:
    depth = 0
    for token in tokens:
        if token.tag in except_in:
            depth += 1 if token.kind == "open" else -1
        if token.kind != "text":
            yield " " * (token.kind in ("line", "paragraph"))
        else:  # No tag can have a bracket inside it, so none is found across these.
            yield "[" * len(token.value) if depth else token.value
