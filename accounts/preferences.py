"""Pages come in the reader's language and time zone."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

View = Callable[[HttpRequest], HttpResponse]

_request: ContextVar[HttpRequest | None] = ContextVar("request", default=None)


def reader_preferences(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        outer = _request.set(request)
        try:
            with timezone.override(getattr(request.user, "time_zone", "") or None):
                return get_response(request)
        finally:
            _request.reset(outer)

    return middleware


def present_user_id() -> int | None:
    """Whose request is being answered, by page or API. In a scheduled job, nobody's."""
    request = _request.get()
    return request.user.pk if request and request.user else None


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})
