"""How a view gets its `Viewer`, and how a button's refusal reaches the page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from campaigns.locking import AlreadyDone, Declined, writing
from campaigns.models import Campaign, Scene
from campaigns.visibility import Viewer
from rules.values import Refusal

View = Callable[..., HttpResponseBase]


def viewer_or_404(request: HttpRequest, campaign: Campaign) -> Viewer:
    viewer = Viewer.of(campaign, request.user)
    if viewer is None:
        raise Http404
    return viewer


def in_campaign(*, gm: bool = False, plays: bool = False) -> Callable[[View], View]:
    """Turns a route's `campaign` into a `viewer`, or its `scene` into a `viewer` and a `scene`.

    Whoever lacks the role gets the same 404 as for something that does not exist; someone logged
    out is sent to log in, whether it exists or not.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, **route: Any) -> HttpResponseBase:
            try:
                if "scene" in route:
                    scenes = Scene.objects.select_related("campaign")
                    scene = route["scene"] = get_object_or_404(scenes, uid=route["scene"])
                    viewer = viewer_or_404(request, scene.campaign)
                    if scene.limited and not viewer.scenes().filter(pk=scene.pk).exists():
                        raise Http404
                else:
                    campaign = get_object_or_404(Campaign, uid=route.pop("campaign"))
                    viewer = viewer_or_404(request, campaign)
                if (gm and not viewer.is_gm) or (plays and not viewer.plays):
                    raise Http404
                return view(request, viewer, **route)
            except Http404:
                if request.user.is_authenticated:
                    raise
                return redirect_to_login(request.get_full_path())

        return checked

    return decorate


@contextmanager
def submitting(request: HttpRequest, viewer: Viewer) -> Iterator[None]:
    """The write for a form that has `{% once %}` in it."""
    with writing(viewer.campaign, request.POST.get("once", ""), request.user.pk):
        if viewer.campaign.archived:
            raise Declined(_("This campaign is archived."))
        yield


def reason(viewer: Viewer, refusal: Refusal | Declined) -> str:
    return viewer.campaign.words.say(refusal) if isinstance(refusal, Refusal) else str(refusal)


def attempt(request: HttpRequest, viewer: Viewer, work: Callable[[], object]) -> str:
    """Do `work` as the request's one write. Returns why it was refused, or nothing."""
    try:
        with submitting(request, viewer):
            work()
    except AlreadyDone:
        pass
    except (Refusal, Declined) as refusal:
        return reason(viewer, refusal)
    return ""


def press(
    request: HttpRequest, viewer: Viewer, work: Callable[[], object], otherwise: str = ""
) -> HttpResponse:
    """For a button, which has no text to lose: do it, and go back with any refusal on top."""
    if refused := attempt(request, viewer, work):
        messages.error(request, refused)
    return back(request, otherwise or viewer.campaign.get_absolute_url())


def back(request: HttpRequest, otherwise: str) -> HttpResponse:
    wanted = request.POST.get("next") or request.headers.get("Referer", "")
    safe = url_has_allowed_host_and_scheme(wanted, {request.get_host()})
    return redirect(wanted if safe and wanted.startswith(("/", "http")) else otherwise)
