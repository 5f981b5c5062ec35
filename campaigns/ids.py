import secrets
from functools import cache

from django.urls import reverse

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_uid() -> str:
    """A public id. Being random, it says nothing of how many hidden things there are."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(12))


@cache
def _pattern(route: str, blanks: int) -> str:
    return reverse(route, args=[f"-{n}-" for n in range(blanks)])


def address(route: str, *uids: str) -> str:
    """`reverse`, for routes that take only uids, at a tenth of the cost: a page has dozens."""
    url = _pattern(route, len(uids))
    for n, uid in enumerate(uids):
        url = url.replace(f"-{n}-", uid)
    return url
