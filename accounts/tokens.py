"""API tokens. They are long and random, so a plain hash protects them."""

import hashlib
import secrets

from accounts.models import Token, User


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(user: User, name: str, *, writes: bool) -> str:
    """Make a token and return its secret, which can never be shown again."""
    secret = f"tirada_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, name=name, digest=_digest(secret), writes=writes)
    return secret


def find(secret: str) -> Token | None:
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    return tokens.filter(digest=_digest(secret)).first()
