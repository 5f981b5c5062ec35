from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import trigger_client_event

from campaigns.access import in_campaign, viewer_or_404
from campaigns.models import Post, Scene
from campaigns.story.composing import PostForm
from campaigns.visibility import Viewer


def _posts(viewer: Viewer, scene: Scene) -> QuerySet[Post]:
    posts = viewer.posts().filter(scene=scene).select_related("persona", "author")
    return posts.prefetch_related(Prefetch("cards", viewer.cards()))


@in_campaign()
def scene(request: HttpRequest, viewer: Viewer, scene: Scene) -> HttpResponse:
    posts = list(_posts(viewer, scene))
    initial = {"persona": request.GET["persona"]} if "persona" in request.GET else {}
    context = {
        "viewer": viewer,
        "scene": scene,
        "posts": posts,
        "since": max((post.revision for post in posts), default=0),
        "form": PostForm(viewer, initial=initial),
    }
    return render(request, "story/scene.html", context)


@in_campaign()
def poll(request: HttpRequest, viewer: Viewer, scene: Scene) -> HttpResponse:
    since = request.GET.get("since", "")
    posts = list(_posts(viewer, scene).filter(revision__gt=int(since) if since.isdecimal() else 0))
    if not posts:
        return HttpResponse(status=204)
    since = str(max(post.revision for post in posts))
    context = {"viewer": viewer, "scene": scene, "posts": posts, "since": since}
    return trigger_client_event(render(request, "story/poll.html", context), "thread-changed")


def permalink(request: HttpRequest, post: str) -> HttpResponse:
    found = get_object_or_404(Post, uid=post)
    get_object_or_404(viewer_or_404(request, found.scene.campaign).posts(), pk=found.pk)
    return redirect(f"{found.scene.get_absolute_url()}#post-{found.uid}")
