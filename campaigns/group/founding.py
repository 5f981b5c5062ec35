"""A new campaign."""

from typing import Any

from django.db import transaction

from accounts.models import User
from campaigns.models import Campaign, Member, Role


@transaction.atomic
def found(gm: User, name: str, system: str, **details: Any) -> Campaign:
    campaign = Campaign.objects.create(name=name, system=system, **details)
    Member.objects.create(campaign=campaign, user=gm, role=Role.GM)
    return campaign
