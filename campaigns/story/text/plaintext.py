"""Text as it is compared: no markup, accents or case.

Folding in Python, not in SQL, is what makes a search find the same on every database.
"""

import html
import re
import unicodedata

_BREAKS = re.compile(r"<(?:br|hr|img|/p|/h\d|/summary)\b[^>]*>")
_TAGS = re.compile(r"<[^>]*>")
_ACCENTS = re.compile("[\u0300-\u036f]")
UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")


def plain(clean_html: str) -> str:
    """The words of a post's body, on one line."""
    return " ".join(html.unescape(_TAGS.sub("", _BREAKS.sub(" ", clean_html))).split())


def fold(text: str) -> str:
    bare = unicodedata.normalize("NFKD", UNPRINTABLE.sub("", text)).casefold()
    return _ACCENTS.sub("", bare)
