"""The rules of a campaign's game, as it plays them."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import in_campaign
from campaigns.visibility import Viewer


@in_campaign()
def reference(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    context = {
        "viewer": viewer,
        "sections": [
            (letter, list(ids)) for letter, ids in groupby(campaign.game.rules, lambda id: id[0])
        ],
        "options": [
            (field, campaign.options.get(field.key, field.default))
            for field in campaign.game.options
            if field.kind != "rows"
        ],
    }
    return render(request, "characters/reference.html", context)
