"""The site's routes, and one more: a logged-in view that renders one line."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from tirada.urls import urlpatterns as site

_LINE = engines["django"].from_string("<p>Hello, {{ request.user.username }}.</p>")


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_LINE.render({}, request))


urlpatterns = [path("floor/", floor), *site]
