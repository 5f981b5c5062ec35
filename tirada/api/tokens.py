"""`Authorization: Bearer TOKEN`."""

from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import tokens
from accounts.models import Token, User


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        header = request.META.get("HTTP_AUTHORIZATION", "").split()
        if not header:
            return None
        if len(header) != 2 or header[0].lower() != "bearer":
            raise AuthenticationFailed(_("Send the token as “Authorization: Bearer TOKEN”."))
        token = tokens.find(header[1])
        if token is None:
            raise AuthenticationFailed(_("That token is unknown, or has been revoked."))
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
