from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import in_campaign
from campaigns.models import Scene
from campaigns.story.composing import compose
from campaigns.story.posting import post_draft
from campaigns.visibility import Viewer


@require_POST
@in_campaign(plays=True)
def post(request: HttpRequest, viewer: Viewer, scene: Scene) -> HttpResponse:
    return compose(request, viewer, scene, lambda draft: post_draft(viewer, scene, draft))
