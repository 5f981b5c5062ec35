"""Usernames are the same in any letter case. SQLite's `iexact` knows the case only of A to Z."""

import re
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts.models import User

LONGEST = 150


def users_called(name: str) -> list[User]:
    """The users with this name in any case, the exact one first. Older sites can have several."""
    if len(name) > LONGEST or not name.isprintable():
        return []
    found = User.objects.filter(username__iregex=f"^{re.escape(name)}$").order_by("pk")
    # As `lower` has it, since that is how failed logins are counted against a name.
    same = (user for user in found if user.username.lower() == name.lower())
    return sorted(same, key=lambda user: user.username != name)


class AnyCaseBackend(ModelBackend):
    """Logs in by a username that allauth's backend does not find, or finds twice."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **_others: Any,
    ) -> User | None:
        for user in users_called(username) if username and password else ():
            if user.check_password(password or "") and self.user_can_authenticate(user):
                return user
        return None
