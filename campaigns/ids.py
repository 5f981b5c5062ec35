import secrets

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_uid() -> str:
    """A public id. Being random, it says nothing of how many hidden things there are."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(12))
