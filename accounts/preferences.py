"""Pages come in the reader's language and time zone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

View = Callable[[HttpRequest], HttpResponse]


def reader_preferences(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        with timezone.override(getattr(request.user, "time_zone", "") or None):
            return get_response(request)

    return middleware
