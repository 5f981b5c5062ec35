"""What the visual editor asks of the server, and the pictures that it puts in posts."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import in_campaign
from campaigns.locking import Declined
from campaigns.story.text import prose
from campaigns.story.writing import pictures
from campaigns.visibility import Viewer


@require_POST
@in_campaign(plays=True)
def paste(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Clean pasted text, so that the editor shows just what the post will keep."""
    html, text = request.POST.get("html", ""), request.POST.get("text", "")
    try:
        cleaned = prose.from_html(html) if html else prose.from_text(text)
    except Declined as refusal:
        return JsonResponse({"error": str(refusal)}, status=400)
    return JsonResponse({"html": prose.shown(cleaned, viewer.campaign)})


@require_POST
@in_campaign(plays=True)
def upload(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        if not (image := request.FILES.get("image")):
            raise pictures.not_an_image()
        stored = pictures.store(viewer, image)
    except Declined as refusal:
        return JsonResponse({"error": str(refusal)}, status=400)
    return JsonResponse({"src": reverse("picture", args=[viewer.campaign.uid, stored.uid])})


@in_campaign()
def picture(request: HttpRequest, viewer: Viewer, picture: str) -> HttpResponseBase:
    return pictures.serve(request, get_object_or_404(viewer.pictures(), uid=picture).file)
