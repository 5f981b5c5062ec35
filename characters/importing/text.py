"""Bytes as the text that their writer saw."""

import codecs
import re
import unicodedata
from contextlib import suppress

from django.utils.translation import gettext as _

from campaigns.locking import Declined

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = ("cp1252", "mac_roman", "cp850")
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"  # A terminal's colours.
    "[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


def readings(data: bytes) -> list[str]:
    """Likeliest first. There are several only for a file that is not Unicode."""
    if encoding := _wide_encoding(data):
        try:
            return [tidy(data.decode(encoding))]
        except UnicodeDecodeError:
            raise not_text() from None
    data = data.removeprefix(codecs.BOM_UTF8).rstrip(b"\0")
    if b"\0" in data or data.startswith((b"%PDF", b"{\\rtf")):
        raise not_text()
    with suppress(UnicodeDecodeError):
        return [tidy(data.decode())]
    # Line by line, since rows are sometimes added to a UTF-8 file by an older program.
    lines = data.splitlines()
    return [tidy("\n".join(_decode(line, legacy) for line in lines)) for legacy in _LEGACY]


def not_text() -> Declined:
    return Declined(
        "not_text", _("That file is neither text nor an xlsx workbook. Save it as CSV or xlsx.")
    )


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for encoding, high in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high.count(0) > len(high) * 0.7:
            return encoding
    return ""


def _decode(line: bytes, legacy: str) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(legacy, errors="replace")


def tidy(text: str) -> str:
    """One kind of line end, space and accent, and nothing that cannot be seen."""
    with suppress(UnicodeError):  # UTF-8 that a spreadsheet once took for Windows-1252: "DaÃ±o".
        text = b"".join(map(_as_byte, text)).decode() if "Ã" in text else text
    text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def _as_byte(letter: str) -> bytes:
    return letter.encode("latin-1" if letter <= "\xff" else "cp1252")


def brief(text: str) -> str:
    """For quoting in a message."""
    text = " ".join(text[:200].split())
    return text if len(text) <= 60 else f"{text[:59]}…"
