import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.preferences import time_zones

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUPS_OPEN)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        """Also store the browser's language and time zone, for the mail that is sent later."""
        user.language = getattr(request, "LANGUAGE_CODE", "")
        if (zone := request.POST.get("time_zone", "")) in time_zones():
            user.time_zone = zone
        return super().save_user(request, user, form, commit)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Send it, or say that it failed: a mail server that is down must not break a sign-up."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("Could not send %s", template_prefix)
            messages.error(self.request, _("The mail could not be sent. Try again in a while."))
