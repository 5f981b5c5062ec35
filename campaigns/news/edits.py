"""Notices and unread marks of an edit, for those whom a post names or reaches only now."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.models import User
from campaigns.models import Notice, Post
from campaigns.story.reading.unread import mark_unread
from campaigns.story.text import mentions
from campaigns.visibility import readers

MENTIONED, ADDRESSED = "mentioned_later", "addressed_later"


@contextmanager
def announcing(post: Post, editor: User | None) -> Iterator[None]:
    """Notify those whom the edit in this block newly names or reaches. Needs the lock."""
    campaign, url = post.scene.campaign, post.get_absolute_url()
    members = list(campaign.members.select_related("user"))
    could_read, named = set(readers(post, members)), set(mentions.mentioned(post))
    yield
    kinds = dict.fromkeys(set(readers(post, members)) - could_read, ADDRESSED)
    kinds |= dict.fromkeys(set(mentions.mentioned(post)) - named, MENTIONED)
    mark_unread(post, kinds.keys() - {editor})
    # These stand in for any notice of the post that has not gone yet.
    Notice.objects.filter(post=post, user__in=kinds, due__isnull=False).delete()
    Notice.objects.bulk_create(
        Notice(campaign=campaign, user=user, kind=kind, post=post, url=url)
        for user, kind in kinds.items()
        if user != editor
    )
