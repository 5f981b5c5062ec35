from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import in_campaign
from campaigns.visibility import Viewer


@in_campaign()
def campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "group/campaign.html", {"viewer": viewer})
