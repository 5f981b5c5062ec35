"""`Authorization: Bearer TOKEN`."""

from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import tokens
from accounts.models import Token, User
from campaigns.access import VIEW_AS


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token | None] | None:
        header = request.META.get("HTTP_AUTHORIZATION", "").split()
        if not header:
            # Someone logged in who opens an address sees what they would on a page. Writing always
            # takes a token, and browsers give no other origin an answer that a cookie earned.
            # A GM who is viewing as a player must not be shown their own secrets by it.
            page = request._request
            reads = request.method == "GET" and not page.session.get(VIEW_AS)
            return (page.user, None) if reads and isinstance(page.user, User) else None
        if len(header) != 2 or header[0].lower() != "bearer":
            raise AuthenticationFailed(_("Send the token as “Authorization: Bearer TOKEN”."))
        token = tokens.find(header[1])
        if token is None:
            raise AuthenticationFailed(_("That token is unknown, or has been revoked."))
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
