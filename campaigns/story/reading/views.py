"""Reading a scene."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from campaigns.access import UNSENT, in_campaign
from campaigns.models import Post, Scene
from campaigns.story.reading import thread
from campaigns.story.reading.unread import mark_read
from campaigns.story.text import prose
from campaigns.story.writing.forms import PostForm
from campaigns.visibility import Viewer

MOST_IN_A_POLL = 100


@in_campaign()
def scene(request: HttpRequest, viewer: Viewer, scene: Scene) -> HttpResponse:
    viewer.known_personas  # noqa: B018 - loaded first, it saves the query for the viewer's own
    page = thread.page(viewer, scene, request.GET.get("from", ""), request.GET.get("before", ""))
    entries = thread.entries(viewer, scene, page.posts)
    if viewer.read_to is not None and viewer.user:
        others = (entry for entry in entries if entry.post.author_id != viewer.user.pk)
        if first := next((each for each in others if each.post.pk > viewer.read_to), None):
            first.first_unread = True
    if page.posts:
        mark_read(viewer, scene, page.posts[-1])
    context = {
        "viewer": viewer,
        "scene": scene,
        "page": page,
        "entries": entries,
        "since": max((post.revision for post in page.posts), default=0),
        "top": page.posts[0].uid if page.earlier else "",
    }
    if viewer.plays and not scene.closed and not page.next_uid:
        context["form"] = _form(request, viewer, scene, page)
    return render(request, "story/scene.html", context)


def _form(request: HttpRequest, viewer: Viewer, scene: Scene, page: thread.Page) -> PostForm:
    if request.session.get(UNSENT, {}).get("scene") == scene.uid:
        return PostForm(viewer, QueryDict(request.session.pop(UNSENT)["form"]))
    initial = {
        "seen": page.posts[-1].uid if page.posts else thread.START,
        "persona": request.GET.get("persona"),
    }
    uid = request.GET.get("quote", "")
    if uid.isalnum() and (quoted := viewer.posts_in(scene).filter(uid=uid).first()):
        initial |= _quote_initial(viewer, quoted)
    return PostForm(viewer, initial=initial)


def _quote_initial(viewer: Viewer, post: Post) -> dict[str, Any]:
    name = post.persona.name if post.persona else _("Narrator")
    heading = format_html(
        '<p><strong><a href="{}">{}</a></strong></p>', post.get_absolute_url(), name
    )
    html = format_html("<blockquote>{}{}</blockquote>", heading, mark_safe(post.body))
    initial: dict[str, Any] = {
        "body": f"{prose.to_text(html)}\n\n",
        "stored_html": f"{prose.shown(html, viewer.campaign)}<p></p>",
        "quoting": True,
    }
    if post.private:  # The answer to a secret starts out as secret as it was.
        party = {*post.recipients.all(), post.persona}
        uids = [each.uid for each in viewer.known_personas if each in party and each.player_id]
        initial |= {"to": "chosen" if uids else "gm", "recipients": uids}
    return initial


@in_campaign()
def poll(request: HttpRequest, viewer: Viewer, scene: Scene) -> HttpResponse:
    """The posts that are new or changed since a revision, from the top of the reader's page on."""
    given, top = request.GET.get("since", ""), request.GET.get("top", "")
    since = int(given) if given.isdecimal() and len(given) < 19 else 0
    if viewer.campaign.revision <= since or not scene.posts.filter(revision__gt=since).exists():
        return HttpResponse(status=204)
    # By revision, so that the database takes the index that holds only the few that changed.
    changed = thread.posts(viewer, scene).filter(revision__gt=since).order_by("revision")
    if top.isalnum():
        changed = changed.filter(pk__gte=thread.key_of(top))
    posts = sorted(changed[: MOST_IN_A_POLL + 1], key=lambda post: post.pk)
    if not posts:
        return HttpResponse(status=204)
    if len(posts) > MOST_IN_A_POLL:
        return HttpResponseClientRefresh()
    mark_read(viewer, scene, posts[-1])
    context = {
        "viewer": viewer,
        "scene": scene,
        "entries": thread.entries(viewer, scene, posts),
        "since": max(post.revision for post in posts),
        "top": top,
    }
    response = render(request, "story/poll.html", context)
    return trigger_client_event(response, "thread-changed")


@in_campaign()
def permalink(request: HttpRequest, viewer: Viewer, post: Post) -> HttpResponse:
    return redirect(thread.page_url(viewer, post))
