"""The link in every notice that stops them, with no need to log in."""

from django.conf import settings
from django.core import signing
from django.urls import reverse

from accounts.models import User

_SALT = "unsubscribe"


def link(user: User) -> str:
    key = signing.Signer(salt=_SALT).sign(str(user.pk))
    return f"{settings.SITE_URL}{reverse('unsubscribe', args=[key])}"


def owner(key: str) -> User | None:
    try:
        return User.objects.filter(pk=signing.Signer(salt=_SALT).unsign(key)).first()
    except signing.BadSignature:
        return None
