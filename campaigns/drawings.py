"""Small pieces of HTML, kept in this process for whoever would be shown the very same."""

import hashlib
from collections.abc import Callable

import msgspec
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

MOST_KEPT = 3000

_kept: dict[bytes, SafeString] = {}


def kept(inputs: object, render: Callable[[], str]) -> SafeString:
    """`inputs` is all that the drawing depends on but the language, its content included.

    So nothing ever has to be invalidated: what has changed, or is for other eyes, has another key.
    """
    key = hashlib.blake2b(msgspec.json.encode((get_language(), inputs)), digest_size=16).digest()
    if (html := _kept.get(key)) is None:
        if len(_kept) >= MOST_KEPT:
            forget()
        html = _kept[key] = mark_safe(render())
    return html


def forget() -> None:
    _kept.clear()
