"""Creates campaigns, and lists the public ones."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from accounts.models import User
from campaigns.models import Campaign, Member, Receipt, Role


@transaction.atomic
def found(gm: User, name: str, system: str, **details: Any) -> Campaign:
    campaign = Campaign.objects.create(name=name, system=system, **details)
    Member.objects.create(campaign=campaign, user=gm, role=Role.GM)
    return campaign


@transaction.atomic
def found_once(gm: User, once: str, **details: Any) -> Campaign:
    """Create a campaign once, however often its form is sent. It locks the user meanwhile."""
    User.objects.select_for_update().get(pk=gm.pk)
    key = salted_hmac("founding", f"{gm.pk}:{once}:{details}").hexdigest()
    if done := Receipt.objects.filter(campaign__members__user=gm, key=key).first():
        return done.campaign
    campaign = found(gm, **details)
    if once:
        Receipt.objects.create(campaign=campaign, key=key)
    return campaign


def public() -> QuerySet[Campaign]:
    """The public campaigns, newest first: an order by activity would move with secret posts."""
    return Campaign.objects.filter(public=True).order_by("archived", "-created", "-pk")
