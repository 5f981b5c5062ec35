"""A post's words, without their markup."""

import html
import re

_BREAKS = re.compile(r"<(?:br|hr|img|/p|/h\d|/summary)\b[^>]*>")
_TAGS = re.compile(r"<[^>]*>")


def plain(clean_html: str) -> str:
    """The words of a post's body, on one line."""
    return " ".join(html.unescape(_TAGS.sub("", _BREAKS.sub(" ", clean_html))).split())
