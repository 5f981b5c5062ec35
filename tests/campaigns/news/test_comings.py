"""The GM is told who joins and who leaves."""

from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.models import User
from campaigns.group import absence
from campaigns.models import Invitation, Member
from campaigns.tasks import sweep_mail
from tests.pages import visit

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def told(mailoutbox):
    """What a user has heard of it: the subjects of their mail, and the lines in What's new."""

    def heard(user):
        sweep_mail()
        lines = visit(user, "home").soup.select("#members li a")
        return [m.subject for m in mailoutbox if m.to == [user.email]], [a.text for a in lines]

    return heard


def join(group, as_user, user, role="player"):
    link = Invitation.objects.create(campaign=group.campaign, role=role).get_absolute_url()
    assert as_user(user).post(link).status_code == 302


def test_only_the_gm_is_told_that_someone_joined(group, as_user, told, clock):
    join(group, as_user, group.outsider)
    assert told(group.gm) == (["[Ash Harbour] outsider has joined"], ["outsider has joined"])
    assert told(group.ana) == told(group.outsider) == ([], [])
    clock.shift(timedelta(days=4))
    assert told(group.gm)[1] == []


def test_a_new_gm_is_not_told_of_themselves(group, as_user, told):
    User.objects.update(language="es")
    join(group, as_user, group.outsider, "gm")
    assert told(group.gm)[1] == ["outsider se ha unido a la partida"]
    assert told(group.outsider) == ([], [])


def test_the_gm_is_told_that_someone_left(group, told):
    visit(group.ana, "group", group.campaign.uid).press("Leave the campaign")
    assert told(group.gm) == (["[Ash Harbour] ana has left"], ["ana has left"])


def test_deleting_an_account_is_leaving(group, told):
    absence.delete_account(group.bea)
    assert told(group.gm) == (["[Ash Harbour] bea has left"], ["bea has left"])


def test_a_gm_who_removes_someone_is_not_told_but_the_other_gm_is(group, as_user, told):
    Member.objects.filter(user=group.bea).update(role="gm")
    as_user(group.gm).post(reverse("remove_member", args=[group.campaign.uid]), {"user": "ana"})
    assert told(group.gm) == ([], [])
    assert told(group.bea)[1] == ["ana has left"]


def test_someone_who_is_no_longer_gm_is_not_told(group, as_user, told):
    join(group, as_user, group.outsider)
    Member.objects.filter(user=group.gm).update(role="player")
    assert told(group.gm) == ([], [])
