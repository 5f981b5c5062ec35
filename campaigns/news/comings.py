"""Notices to a campaign's GMs that someone has joined or left."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.preferences import present_user_id
from campaigns.models import Member, Notice, Role

JOINED, LEFT = "joined", "left"
TITLES = {JOINED: _("%(who)s has joined"), LEFT: _("%(who)s has left")}


def tell(member: Member, kind: str) -> None:
    """Queue a notice for each GM but the one who did it. It holds a name, as an account may go."""
    campaign, about = member.campaign, member.user.username
    url = reverse("group", args=[campaign.uid])
    Notice.objects.bulk_create(
        Notice(campaign=campaign, user_id=gm.user_id, kind=kind, about=about, url=url)
        for gm in campaign.members.filter(role=Role.GM)
        if gm.user_id not in (member.user_id, present_user_id())
    )


def title(notice: Notice) -> str:
    return TITLES[notice.kind] % {"who": notice.about}
