"""Bytes as the text that their writer saw."""

import re
import unicodedata

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from campaigns.locking import Declined

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp850", "mac_roman"]
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"  # A terminal's colours.
    "[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


def decode(data: bytes) -> tuple[str, bool]:
    """A file's tidied text, and whether its accents are a guess, since it is not Unicode."""
    # A list of names is no language. Judged as one, some Windows files are taken for DOS or Mac.
    found = from_bytes(data, cp_isolation=_ENCODINGS, language_threshold=1).best()
    if found is None or "\0" in str(found).rstrip("\0") or data.startswith((b"%PDF", b"{\\rtf")):
        cause = _(
            "That file is neither text nor xlsx, or mixes encodings. Save it as UTF-8 or xlsx."
        )
        raise Declined("not_text", cause)
    return tidy(str(found)), not found.encoding.startswith("utf")


def tidy(text: str) -> str:
    """The text with one kind of line end, space and accent, and nothing that cannot be seen."""
    text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def brief(text: str) -> str:
    """The text on one short line, for quoting in a message."""
    text = " ".join(text[:200].split())
    return text if len(text) <= 60 else f"{text[:59]}…"
