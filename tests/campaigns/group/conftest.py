import pytest
from django.db import connection
from django.urls import reverse

from campaigns.signals import players_changed


@pytest.fixture
def send(group, as_user):
    """`send(user, route, *arguments, **fields)` posts a form of the table's, and follows on."""

    def post(sender, route, *arguments, **fields):
        url = reverse(route, args=[group.campaign.uid, *arguments])
        return as_user(sender).post(url, fields, follow=True)

    return post


@pytest.fixture
def changes():
    """The campaigns that `players_changed` was sent for, from inside a write."""
    heard, depth = [], len(connection.savepoint_ids)

    def hear(campaign, **_):
        assert len(connection.savepoint_ids) > depth
        heard.append(campaign)

    players_changed.connect(hear)
    yield heard
    players_changed.disconnect(hear)
