"""The GM looks at the campaign through a member's eyes. `access` does the rest."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import VIEW_AS, back
from campaigns.models import Campaign, Role
from campaigns.visibility import Viewer


@require_POST
@login_required
def view_as(request: HttpRequest, campaign: str) -> HttpResponse:
    """Start viewing as the posted `user`, or with none stop. `in_campaign` would refuse that."""
    found = get_object_or_404(Campaign, uid=campaign)
    viewer = Viewer.of(found, request.user)
    if viewer is None or not viewer.is_gm:
        raise Http404
    borrowed = dict(request.session.get(VIEW_AS, {}))
    borrowed.pop(found.uid, None)
    if username := request.POST.get("user"):
        others = dict(found.members.exclude(role=Role.GM).values_list("user__username", "user"))
        if username in others:
            borrowed[found.uid] = others[username]
        else:
            messages.error(request, _("No player or spectator here has that name."))
    request.session[VIEW_AS] = borrowed
    # The page that the GM was on may not exist for the player.
    return redirect(found) if username else back(request, found.get_absolute_url())
