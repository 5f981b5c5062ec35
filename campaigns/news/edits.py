"""Notices of an edit, for those whom a post names or reaches only now."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.models import User
from campaigns.models import Notice, Post
from campaigns.story.text import mentions
from campaigns.visibility import Viewer

MENTIONED, ADDRESSED = "mentioned_later", "addressed_later"


@contextmanager
def announcing(post: Post, editor: User | None) -> Iterator[None]:
    """Around a change to a post, inside the campaign's write."""
    could_read, named = _readers(post), set(mentions.mentioned(post))
    yield
    kinds = dict.fromkeys(_readers(post) - could_read, ADDRESSED)
    kinds |= dict.fromkeys(set(mentions.mentioned(post)) - named, MENTIONED)
    campaign, url = post.scene.campaign, post.get_absolute_url()
    # These stand in for any notice of the post that has not gone yet.
    Notice.objects.filter(post=post, user__in=kinds, due__isnull=False).delete()
    Notice.objects.bulk_create(
        Notice(campaign=campaign, user=user, kind=kind, post=post, url=url)
        for user, kind in kinds.items()
        if user != editor
    )


def _readers(post: Post) -> set[User]:
    campaign = post.scene.campaign
    return {
        member.user
        for member in campaign.members.select_related("user")
        if not post.private or Viewer(campaign, member.user, member.role).reads(post)
    }
