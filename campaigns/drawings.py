"""Small pieces of HTML, kept in this process for whoever would be shown the very same."""

import hashlib
from collections.abc import Callable

import msgspec
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

MOST_BYTES = 3 * 2**20
_OVERHEAD = 150
"""What an entry takes besides its HTML, which can be empty."""

_kept: dict[bytes, bytes] = {}
"""As UTF-8: in a `str`, one minus sign doubles the size of a whole card."""
_size = 0


def kept(inputs: object, render: Callable[[], str]) -> SafeString:
    """`inputs` is all that the drawing depends on but the language, its content included.

    So nothing ever has to be invalidated: what has changed, or is for other eyes, has another key.
    """
    global _size
    key = hashlib.blake2b(msgspec.json.encode((get_language(), inputs)), digest_size=16).digest()
    if (html := _kept.get(key)) is None:
        if _size >= MOST_BYTES:
            forget()
        html = _kept[key] = render().encode()
        _size += len(html) + _OVERHEAD
    return mark_safe(html.decode())


def forget() -> None:
    global _size
    _kept.clear()
    _size = 0
