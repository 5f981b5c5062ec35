from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.models import Notice, Receipt
from campaigns.tasks import sweep_leftovers


def test_only_what_is_past_keeping_is_pruned(group):
    now = timezone.now()
    for key, days in ("old", 31), ("recent", 29):
        made = now - timedelta(days)
        Receipt.objects.create(campaign=group.campaign, key=key, created=made)
        Notice.objects.create(campaign=group.campaign, kind=key, created=made)
        Session.objects.create(session_key=key, expire_date=made + timedelta(30))
    sweep_leftovers()
    assert [str(model.objects.get()) for model in (Receipt, Notice, Session)] == ["recent"] * 3
