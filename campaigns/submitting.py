"""How a form or a button makes its one write, and how a refusal reaches the page."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.access import back
from campaigns.locking import AlreadyDone, Declined, writing_as
from campaigns.models import Receipt
from campaigns.visibility import Viewer
from rules.values import Refusal


def _content(request: HttpRequest) -> object:
    """All that a form says."""
    values = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    files = [
        (name, file.name, file.size)
        for name in request.FILES
        for file in request.FILES.getlist(name)
    ]
    return request.path, values, files


@contextmanager
def submitting(
    request: HttpRequest,
    viewer: Viewer,
    content: object = None,
    *,
    once: bool = True,
    if_archived: bool = False,
) -> Iterator[Receipt]:
    """Lock the campaign for a form that has `{% once %}` in it.

    Sent again, the form raises `AlreadyDone` or, if its `content` has changed, `Declined`: acting
    again could roll twice, and saying nothing would lose what was typed.
    """
    if viewer.borrowed:
        raise Declined("only_looking", _("Nothing can be changed while you view as someone else."))
    digest = hashlib.sha256(ascii(content or _content(request)).encode()).hexdigest()[:20]
    key = request.POST.get("once", "") if once else ""
    try:
        with writing_as(viewer, key, getattr(request, "scene_uid", "")) as receipt:
            if viewer.campaign.archived and not if_archived:
                raise Declined("archived", _("This campaign is archived."))
            yield receipt
            receipt.result = f"{digest}:{receipt.result}"
    except AlreadyDone as done:
        sent, _colon, done.result = done.result.partition(":")
        if sent == digest:
            raise
        cause = _("An earlier version of this was already sent. Send it again to do this one too.")
        raise Declined("already_sent", cause) from None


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


def submitted(
    request: HttpRequest, viewer: Viewer, form: BaseForm, save: Callable[[], object]
) -> bool:
    """Save a form that was sent and is valid. Returns whether it did; if not, it says why."""
    if not form.is_valid():
        return False
    if refused := attempt(request, viewer, save):
        form.add_error(None, refused)
    return not refused


def press(
    request: HttpRequest, viewer: Viewer, work: Callable[[], object], otherwise: str = ""
) -> HttpResponse:
    """Handle a button: do `work`, and go back to the page, with any refusal as a message."""
    if refused := attempt(request, viewer, work):
        messages.error(request, refused)
    return back(request, otherwise or viewer.campaign.get_absolute_url())
