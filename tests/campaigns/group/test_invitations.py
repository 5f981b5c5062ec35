import pytest

from campaigns.models import Invitation
from tests.accounts.test_auth_forms import link_in
from tests.cast import PASSWORD, person
from tests.factories import PersonaFactory
from tests.pages import Page


@pytest.fixture
def invite(group, send):
    def make(to):
        page = send(group.gm, "invite", to=to)
        link = Invitation.objects.last().get_absolute_url()
        assert link in page.text
        return link

    return make


@pytest.mark.parametrize("role", ["player", "spectator", "gm"])
def test_a_link_gives_its_role_when_accepted_and_not_when_opened(group, as_user, invite, role):
    link, guest = invite(role), as_user(group.outsider)
    assert "Ash Harbour" in guest.get(link).text
    assert group.viewer(group.outsider) is None
    assert guest.post(link).url == guest.post(link).url == group.campaign.get_absolute_url()
    assert group.viewer(group.outsider).role == role


@pytest.mark.parametrize(("role", "status"), [("player", 302), ("gm", 404)])
def test_only_a_gms_link_is_spent_by_use(group, as_user, invite, role, status):
    link = invite(role)
    as_user(group.outsider).post(link)
    assert as_user(person("cruz")).post(link).status_code == status


def test_a_newcomer_comes_back_to_the_invitation_after_signing_up(client, invite):
    link = invite("player")
    assert f"/accounts/signup/?next={link}" in client.get(link).text
    form = {"username": "cruz", "email": "cruz@example.test", "password1": PASSWORD, "next": link}
    assert client.post("/accounts/signup/", form).url == link


def test_a_revoked_link_tells_nothing_of_the_campaign(group, as_user, invite, send):
    link = invite("player")
    send(group.gm, "revoke_invitation", Invitation.objects.get().secret)
    page = as_user(group.outsider).post(link)
    assert page.status_code == 404
    assert "Ash Harbour" not in page.text
    assert group.viewer(group.outsider) is None


def test_a_link_raises_a_role_and_never_lowers_one(group, as_user, invite):
    link = invite("player")
    for user in group.gm, group.spectator:
        as_user(user).post(link)
    assert [group.viewer(user).role for user in (group.gm, group.spectator)] == ["gm", "player"]


def test_a_link_for_a_character_hands_it_to_the_first_to_accept(group, as_user, invite, changes):
    iria = PersonaFactory(campaign=group.campaign, name="Iria", npc=False)
    link, spare = invite(f"persona:{iria.uid}"), invite(f"persona:{iria.uid}")
    as_user(group.gm).post(link)
    as_user(group.outsider).post(link)
    assert as_user(group.ana).post(spare).status_code == 404
    assert group.viewer(group.outsider).own_personas == [iria]
    assert changes == [group.campaign]


def test_there_is_no_link_for_a_played_character_or_an_unknown_role(group, send):
    for to in f"persona:{group.persona('Iria', group.ana).uid}", "king":
        assert "Choose one of the roles" in send(group.gm, "invite", to=to).text
    assert not Invitation.objects.exists()


def test_players_do_not_see_the_links(group, as_user, invite):
    link = invite("gm")
    assert link not in as_user(group.ana).get(f"/c/{group.campaign.uid}/group/").text


@pytest.mark.parametrize(
    "taps", [["Sign up"], ["Log in", "Sign up"], ["Sign up", "Log in", "Sign up"], ["Log in"]]
)
def test_the_headers_links_lead_back_to_the_invitation(group, client, invite, taps):
    link = invite("player")
    page = Page(client, client.get(link))
    for words in taps:
        tapped = page.soup.select_one(".masthead").find("a", string=words)
        page = Page(client, client.get(tapped["href"]))
    if taps[-1] == "Log in":
        page = page.press("Log in", {"login": "outsider", "password": PASSWORD})
    else:
        new = {"username": "nuria", "email": "nuria@example.test", "password1": PASSWORD}
        page = page.press("Create my account", new)
    assert page.url == link
    assert "You have joined" in page.press("Join the campaign").text


def test_a_forgotten_password_does_not_lose_the_invitation(group, client, invite, mailoutbox):
    link = invite("player")
    page = Page(client, client.get(link)).follow("I have an account").follow("I forgot my password")
    page.press("Send me the link", {"email": group.outsider.email})
    new = dict.fromkeys(("password1", "password2"), "another dull password")
    page = Page(client, client.get(link_in(mailoutbox[-1]), follow=True))
    assert page.press("Change my password", new).url == link
