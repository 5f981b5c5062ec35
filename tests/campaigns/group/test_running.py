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
def test_only_a_gm_runs_the_group(table, send, route):
    for user in table.ana, table.spectator, table.outsider:
        assert send(user, route, user="ana", role="gm", name="Ash Harbour").status_code == 404


def test_a_private_post_stays_private_when_its_only_recipient_leaves(table, send, changes):
    iria = table.persona("Iria", table.ana)
    table.post(table.gm, "<p>A secret.</p>", private=True, recipients=(iria.uid,))
    assert "You have left" in send(table.ana, "leave").text
    table.campaign.public = True
    for user in table.ana, table.bea, table.spectator, None:
        assert not table.viewer(user).posts().exists()
    assert table.viewer(table.gm).posts().count() == 1
    assert changes == [table.campaign]


def test_a_removed_player_leaves_their_posts_and_their_turn_to_the_gm(table, send, changes):
    iria = table.persona("Iria", table.ana)
    post = table.post(table.ana, persona=iria.uid)
    set_waits(table.campaign, "test", [Wait(key="a", kind="test", user=table.ana, persona=iria)])
    send(table.gm, "remove_member", user="ana")
    assert table.viewer(table.ana) is None
    assert player_of(iria) is None
    assert list(table.viewer(table.bea).posts()) == [post]
    assert Wait.objects.get().user is None
    assert not table.ana.notices.exists()
    assert changes == [table.campaign]


def test_a_player_made_spectator_gives_up_their_character(table, send, changes):
    iria = table.persona("Iria", table.ana)
    send(table.gm, "change_role", user="ana", role="spectator")
    assert (table.viewer(table.ana).role, player_of(iria)) == ("spectator", None)
    assert changes == [table.campaign]


@pytest.mark.parametrize("route", ["leave", "remove_member", "change_role"])
def test_the_last_gm_stays_until_there_is_another(table, send, route):
    assert "needs a GM" in send(table.gm, route, user="gm", role="player").text
    send(table.gm, "change_role", user="ana", role="gm")
    assert send(table.gm, route, user="gm", role="player").status_code == 200
    assert [each.user for each in table.campaign.members.filter(role="gm")] == [table.ana]


@pytest.mark.parametrize(
    ("user", "role", "why"),
    [("outsider", "gm", "not in this"), ("a\0", "gm", "not in this"), ("ana", "", "one of the")],
)
def test_a_bad_change_of_role_says_why(table, send, user, role, why):
    assert why in send(table.gm, "change_role", user=user, role=role).text


def test_handing_the_campaign_over_swaps_the_roles(table, send):
    send(table.gm, "pass_campaign", user="bea")
    assert (table.viewer(table.gm).role, table.viewer(table.bea).role) == ("player", "gm")


@pytest.mark.parametrize("to", ["bea", ""])
def test_a_player_lends_a_character_and_takes_it_back(table, send, changes, to):
    iria = table.persona("Iria", table.ana)
    send(table.ana, "hand_over", iria.uid, user=to)
    assert player_of(iria) == (table.bea if to else None)
    assert "Take the character back" in send(table.ana, "campaign").text
    send(table.ana, "hand_over", iria.uid, user="ana")
    assert player_of(iria) == table.ana
    assert len(changes) == 2


def test_a_borrower_cannot_lend_the_character_on(table, send):
    iria = table.persona("Iria", table.ana)
    send(table.ana, "hand_over", iria.uid, user="bea")
    assert "not one of your" in send(table.bea, "hand_over", iria.uid, user="").text
    assert player_of(iria) == table.bea


def test_the_gm_reassigns_for_good_and_the_wait_follows(table, send):
    iria = table.persona("Iria", table.ana)
    set_waits(table.campaign, "test", [Wait(key="a", kind="test", user=table.ana, persona=iria)])
    send(table.gm, "hand_over", iria.uid, user="bea")
    assert send(table.ana, "hand_over", iria.uid, user="ana").status_code == 404
    assert player_of(iria) == Wait.objects.get().user == table.campaign.notices.get().user
    assert player_of(iria) == table.bea


def test_spectators_get_no_character_and_players_no_hidden_one(table, send):
    iria, lurker = table.persona("Iria", table.ana), table.persona("Lurker", hidden=True)
    assert "spectator cannot" in send(table.gm, "hand_over", iria.uid, user="spectator").text
    assert "Reveal this" in send(table.gm, "hand_over", lurker.uid, user="ana").text
    assert send(table.ana, "hand_over", lurker.uid, user="ana").status_code == 404
    assert (player_of(iria), player_of(lurker)) == (table.ana, None)


def test_days_away_reach_the_group_and_not_the_public(table, as_user, send, changes):
    Campaign.objects.update(public=True)
    as_user(table.ana).post("/profile/away/", {"away_until": table.ana.today + timedelta(3)})
    assert changes == [table.campaign]
    assert "Away until" in send(table.bea, "group").text
    assert "Away until" not in send(None, "group").text


def test_a_higher_app_can_stop_a_change_of_players(table, as_user, send):
    def refuse(**_):
        raise Declined("Not now.")

    players_changed.connect(refuse)
    try:
        assert "Not now." in send(table.ana, "leave").text
        away = as_user(table.ana).post("/profile/away/", {"away_until": table.ana.today})
    finally:
        players_changed.disconnect(refuse)
    assert "Not now." in away.text
    assert table.campaign.members.get(user=table.ana).user.away_until is None


def test_settings_open_a_campaign_to_the_public(table, send):
    send(table.gm, "campaign_settings", name="Grey Harbour", public="True", language="es")
    assert "Grey Harbour" in send(None, "campaign").text


def test_an_archived_campaign_is_read_and_left_but_not_played_until_reopened(table, send):
    send(table.gm, "archive")
    table.campaign.refresh_from_db()
    assert "archived" in send(table.ana, "campaign").text
    assert not table.viewer(table.ana).plays
    assert "You have left" in send(table.bea, "leave").text
    send(table.gm, "archive", reopen="")
    table.campaign.refresh_from_db()
    assert table.viewer(table.ana).plays


def test_deleting_a_campaign_takes_its_name_and_erases_all_of_it(table, send):
    table.post(table.ana, persona=table.persona("Iria", table.ana).uid, formula="1d6")
    assert "nothing was deleted" in send(table.gm, "delete_campaign", name="Ash").text
    assert "is deleted" in send(table.gm, "delete_campaign", name="ash harbour").text
    assert [model.objects.count() for model in (Campaign, Post, Roll)] == [0, 0, 0]


def test_a_deleted_account_leaves_no_hole_in_the_story(table, as_user, changes):
    iria = table.persona("Iria", table.ana)
    table.post(table.ana, "<p>I was here.</p>", persona=iria.uid, formula="1d6")
    table.post(table.ana, "<p>A whisper.</p>", persona=iria.uid, private=True)
    as_user(table.ana).post("/profile/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username="ana").exists()
    page = as_user(table.bea).get(table.scene.get_absolute_url()).text
    assert "I was here." in page
    assert "Iria" in page
    assert Viewer(table.campaign, None).posts().count() == 1
    assert table.viewer(table.bea).rolls().count() == 1
    assert changes == [table.campaign]


def test_an_account_stays_without_its_password_or_while_a_group_needs_it(table, as_user):
    gm = as_user(table.gm)
    assert "not your password" in gm.post("/profile/delete/", {"password": "no"}).text
    assert "only GM of “Ash Harbour”" in gm.post("/profile/delete/", {"password": PASSWORD}).text
    assert table.viewer(table.gm).is_gm


def test_campaigns_with_nobody_left_are_deleted_or_if_public_archived(table, as_user):
    found(table.outsider, "Diary", "extincion")
    found(table.outsider, "Saga", "extincion", public=True)
    as_user(table.outsider).post("/profile/delete/", {"password": PASSWORD})
    assert dict(Campaign.objects.values_list("name", "archived")) == {
        "Ash Harbour": False,
        "Saga": True,
    }


def test_a_player_is_offered_to_themselves_only_to_take_a_character_back(table):
    uid = table.persona("Iria", table.ana).uid

    def offered():
        page = visit(table.ana, "hand_over", table.campaign.uid, uid)
        return page, [each["value"] for each in page.soup.select("[name=user]")]

    page, before = offered()
    page.press("Hand over", {"user": "bea"})
    assert (sorted(before), sorted(offered()[1])) == (["", "bea"], ["", "ana", "bea"])
