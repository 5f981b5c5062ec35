"""The GM's form for approving orders, or sending them back."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns.access import in_campaign
from campaigns.locking import Declined
from campaigns.submitting import press, reason
from campaigns.visibility import Viewer
from combat.actions import moderation
from combat.models import Status
from rules.engine import MOST_MODIFIER
from rules.values import Refusal

TYPED = "verdicts"
"""In the session: what is typed under orders that are still to be judged, by their uids."""


class VerdictForm(forms.Form):
    """One order's part of the form. Its prefix is the order's uid."""

    modifier = forms.IntegerField(
        label=_("Add a modifier"), required=False, min_value=-MOST_MODIFIER, max_value=MOST_MODIFIER
    )
    reason = forms.CharField(label=_("Why"), required=False, max_length=300)


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        errors = (str(each) for errors in form.errors.values() for each in errors)
        raise Declined("invalid_form", " ".join(errors))
    return form.cleaned_data


def _approve(viewer: Viewer, uid: str, form: VerdictForm) -> None:
    verdict = cleaned(form)
    if verdict["reason"] and not verdict["modifier"]:
        cause = _("A reason goes with a modifier, or with Send back. Clear it to approve as it is.")
        raise Declined("reason_unused", cause)
    moderation.approve(viewer, uid, verdict["modifier"] or 0, verdict["reason"])


def _judge(request: HttpRequest, viewer: Viewer, work: Callable[[], None]) -> HttpResponse:
    """Press one of the form's buttons, and keep what is typed under the orders that remain."""
    response = press(request, viewer, work)
    held = viewer.campaign.orders.filter(status=Status.UNAPPROVED).values_list("uid", flat=True)
    request.session[TYPED] = {
        uid: {
            field.name: (field.data or "")[:400] for field in VerdictForm(request.POST, prefix=uid)
        }
        for uid in held
    }
    return response


@require_POST
@in_campaign(gm=True)
def judge_order(request: HttpRequest, viewer: Viewer, order: str) -> HttpResponse:
    # The route also takes one verdict by itself, with no prefix.
    form = VerdictForm(request.POST, prefix=order if "order" in request.POST else None)

    def judge() -> None:
        if "send_back" in request.POST:
            moderation.send_back(viewer, order, cleaned(form)["reason"])
        else:
            _approve(viewer, order, form)

    return _judge(request, viewer, judge)


@require_POST
@in_campaign(gm=True)
def approve_all(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Approve those that the GM was looking at: one that came in meanwhile has not been read."""

    def judge() -> None:
        for uid in request.POST.getlist("order"):
            name = ""
            try:
                # One that cannot go stays in the list: failing whole would waste the others' dice.
                with transaction.atomic():
                    name = f"{moderation.find(viewer, uid)}: "
                    _approve(viewer, uid, VerdictForm(request.POST, prefix=uid))
            except (Refusal, Declined) as refusal:
                messages.warning(request, name + reason(viewer, refusal))

    return _judge(request, viewer, judge)
