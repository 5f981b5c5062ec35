from datetime import timedelta

import pytest

from accounts.models import User
from campaigns.group.founding import found
from campaigns.locking import Declined
from campaigns.models import Campaign, Post, Roll, Wait
from campaigns.news.waits import set_waits
from campaigns.signals import players_changed
from campaigns.visibility import Viewer
from tests.cast import PASSWORD
from tests.pages import visit

GM_ROUTES = "invite change_role remove_member pass_campaign campaign_settings webhook archive"


def player_of(persona):
    persona.refresh_from_db()
    return persona.player


@pytest.mark.parametrize("route", [*GM_ROUTES.split(), "delete_campaign", "hide_first_steps"])
def test_only_a_gm_runs_the_group(group, send, route):
    for user in group.ana, group.spectator, group.outsider:
        assert send(user, route, user="ana", role="gm", name="Ash Harbour").status_code == 404


def test_a_private_post_stays_private_when_its_only_recipient_leaves(group, send, changes):
    iria = group.persona("Iria", group.ana)
    group.post(group.gm, "<p>A secret.</p>", private=True, recipients=(iria.uid,))
    assert "You have left" in send(group.ana, "leave").text
    group.campaign.public = True
    for user in group.ana, group.bea, group.spectator, None:
        assert not group.viewer(user).posts().exists()
    assert group.viewer(group.gm).posts().count() == 1
    assert changes == [group.campaign]


def test_a_removed_player_leaves_their_posts_and_their_turn_to_the_gm(group, send, changes):
    iria = group.persona("Iria", group.ana)
    post = group.post(group.ana, persona=iria.uid)
    set_waits(group.campaign, "test", [Wait(key="a", kind="test", user=group.ana, persona=iria)])
    send(group.gm, "remove_member", user="ana")
    assert group.viewer(group.ana) is None
    assert player_of(iria) is None
    assert list(group.viewer(group.bea).posts()) == [post]
    assert Wait.objects.get().user is None
    assert not group.ana.notices.exists()
    assert changes == [group.campaign]


def test_a_player_made_spectator_gives_up_their_character(group, send, changes):
    iria = group.persona("Iria", group.ana)
    send(group.gm, "change_role", user="ana", role="spectator")
    assert (group.viewer(group.ana).role, player_of(iria)) == ("spectator", None)
    assert changes == [group.campaign]


@pytest.mark.parametrize("route", ["leave", "remove_member", "change_role"])
def test_the_last_gm_stays_until_there_is_another(group, send, route):
    assert "needs a GM" in send(group.gm, route, user="gm", role="player").text
    send(group.gm, "change_role", user="ana", role="gm")
    assert send(group.gm, route, user="gm", role="player").status_code == 200
    assert [each.user for each in group.campaign.members.filter(role="gm")] == [group.ana]


@pytest.mark.parametrize(
    ("user", "role", "why"),
    [("outsider", "gm", "not in this"), ("a\0", "gm", "not in this"), ("ana", "", "one of the")],
)
def test_a_bad_change_of_role_says_why(group, send, user, role, why):
    assert why in send(group.gm, "change_role", user=user, role=role).text


def test_handing_the_campaign_over_swaps_the_roles(group, send):
    send(group.gm, "pass_campaign", user="bea")
    assert (group.viewer(group.gm).role, group.viewer(group.bea).role) == ("player", "gm")


@pytest.mark.parametrize("to", ["bea", ""])
def test_a_player_lends_a_character_and_takes_it_back(group, send, changes, to):
    iria = group.persona("Iria", group.ana)
    send(group.ana, "hand_over", iria.uid, user=to)
    assert player_of(iria) == (group.bea if to else None)
    assert "Take the character back" in send(group.ana, "campaign").text
    send(group.ana, "hand_over", iria.uid, user="ana")
    assert player_of(iria) == group.ana
    assert len(changes) == 2


def test_a_borrower_cannot_lend_the_character_on(group, send):
    iria = group.persona("Iria", group.ana)
    send(group.ana, "hand_over", iria.uid, user="bea")
    assert "not one of your" in send(group.bea, "hand_over", iria.uid, user="").text
    assert player_of(iria) == group.bea


def test_the_gm_reassigns_for_good_and_the_wait_follows(group, send):
    iria = group.persona("Iria", group.ana)
    set_waits(group.campaign, "test", [Wait(key="a", kind="test", user=group.ana, persona=iria)])
    send(group.gm, "hand_over", iria.uid, user="bea")
    assert send(group.ana, "hand_over", iria.uid, user="ana").status_code == 404
    assert player_of(iria) == Wait.objects.get().user == group.campaign.notices.get().user
    assert player_of(iria) == group.bea


def test_spectators_get_no_character_and_players_no_hidden_one(group, send):
    iria, lurker = group.persona("Iria", group.ana), group.persona("Lurker", hidden=True)
    assert "spectator cannot" in send(group.gm, "hand_over", iria.uid, user="spectator").text
    assert "Reveal this" in send(group.gm, "hand_over", lurker.uid, user="ana").text
    assert send(group.ana, "hand_over", lurker.uid, user="ana").status_code == 404
    assert (player_of(iria), player_of(lurker)) == (group.ana, None)


def test_days_away_reach_the_group_and_not_the_public(group, as_user, send, changes):
    Campaign.objects.update(public=True)
    as_user(group.ana).post("/profile/away/", {"away_until": group.ana.today + timedelta(3)})
    assert changes == [group.campaign]
    assert "Away until" in send(group.bea, "group").text
    assert "Away until" not in send(None, "group").text


def test_a_higher_app_can_stop_a_change_of_players(group, as_user, send):
    def refuse(**_):
        raise Declined("not_now", "Not now.")

    players_changed.connect(refuse)
    try:
        assert "Not now." in send(group.ana, "leave").text
        away = as_user(group.ana).post("/profile/away/", {"away_until": group.ana.today})
    finally:
        players_changed.disconnect(refuse)
    assert "Not now." in away.text
    assert group.campaign.members.get(user=group.ana).user.away_until is None


def test_settings_open_a_campaign_to_the_public(group, send):
    send(group.gm, "campaign_settings", name="Grey Harbour", public="True", language="es")
    assert "Grey Harbour" in send(None, "campaign").text


def test_an_archived_campaign_is_read_and_left_but_not_played_until_reopened(group, send):
    send(group.gm, "archive")
    group.campaign.refresh_from_db()
    assert "archived" in send(group.ana, "campaign").text
    assert not group.viewer(group.ana).plays
    assert "You have left" in send(group.bea, "leave").text
    send(group.gm, "archive", reopen="")
    group.campaign.refresh_from_db()
    assert group.viewer(group.ana).plays


def test_deleting_a_campaign_takes_its_name_and_erases_all_of_it(group, send):
    group.post(group.ana, persona=group.persona("Iria", group.ana).uid, formula="1d6")
    assert "nothing was deleted" in send(group.gm, "delete_campaign", name="Ash").text
    assert "is deleted" in send(group.gm, "delete_campaign", name="ash harbour").text
    assert [model.objects.count() for model in (Campaign, Post, Roll)] == [0, 0, 0]


def test_a_deleted_account_leaves_no_hole_in_the_story(group, as_user, changes):
    iria = group.persona("Iria", group.ana)
    group.post(group.ana, "<p>I was here.</p>", persona=iria.uid, formula="1d6")
    group.post(group.ana, "<p>A whisper.</p>", persona=iria.uid, private=True)
    as_user(group.ana).post("/profile/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username="ana").exists()
    page = as_user(group.bea).get(group.scene.get_absolute_url()).text
    assert "I was here." in page
    assert "Iria" in page
    assert Viewer(group.campaign, None).posts().count() == 1
    assert group.viewer(group.bea).rolls().count() == 1
    assert changes == [group.campaign]


def test_an_account_stays_without_its_password_or_while_a_group_needs_it(group, as_user):
    gm = as_user(group.gm)
    assert "not your password" in gm.post("/profile/delete/", {"password": "no"}).text
    assert "only GM of “Ash Harbour”" in gm.post("/profile/delete/", {"password": PASSWORD}).text
    assert group.viewer(group.gm).is_gm


def test_campaigns_with_nobody_left_are_deleted_or_if_public_archived(group, as_user):
    found(group.outsider, "Diary", "extincion")
    found(group.outsider, "Saga", "extincion", public=True)
    as_user(group.outsider).post("/profile/delete/", {"password": PASSWORD})
    assert dict(Campaign.objects.values_list("name", "archived")) == {
        "Ash Harbour": False,
        "Saga": True,
    }


def test_a_player_is_offered_to_themselves_only_to_take_a_character_back(group):
    uid = group.persona("Iria", group.ana).uid

    def offered():
        page = visit(group.ana, "hand_over", group.campaign.uid, uid)
        return page, [each["value"] for each in page.soup.select("[name=user]")]

    page, before = offered()
    page.press("Hand over", {"user": "bea"})
    assert (sorted(before), sorted(offered()[1])) == (["", "bea"], ["", "ana", "bea"])
