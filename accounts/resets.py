"""Keys that reset a password, each tied to the address that it is mailed to."""

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress

from accounts.models import User


class KeyFor(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    """Makes and checks the keys of one address. With none, they are allauth's own."""

    def __init__(self, address: str = "") -> None:
        super().__init__()
        self.address = address.lower()

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        usual: str = super()._make_hash_value(user, timestamp)
        return f"{usual}\n{self.address}" if self.address else usual


class AnyKey(KeyFor):
    """Accepts a key, whichever of the user's addresses it went to."""

    def check_token(self, user: User, token: str) -> bool:
        return bool(super().check_token(user, token) or address_proved(user, token))


def address_proved(user: User, key: str) -> EmailAddress | None:
    """The `EmailAddress` that a key was mailed to, or None. An account's others prove nothing."""
    addresses = EmailAddress.objects.filter(user=user)
    return next((each for each in addresses if KeyFor(each.email).check_token(user, key)), None)
