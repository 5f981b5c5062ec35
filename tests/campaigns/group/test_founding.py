import pytest
from bs4 import BeautifulSoup

from campaigns.group.founding import found
from campaigns.models import Campaign, Card, Roll
from campaigns.visibility import Viewer
from tests.cast import person
from tests.factories import PersonaFactory, PostFactory, SceneFactory

pytestmark = pytest.mark.django_db
FORM = {
    "name": "Niebla <roja>",
    "system": "extincion",
    "public": "False",
    "language": "es",
    "clock_running": "False",
    "once": "one",
}


def test_anyone_founds_a_campaign_and_is_its_gm(as_user):
    page = as_user(person("ana")).post("/campaigns/new/", FORM, follow=True)
    made = Campaign.objects.get()
    assert (made.system, made.language) == ("extincion", "es")
    assert (made.public, made.clock_running) == (False, False)
    assert Viewer.of(made, person("ana")).is_gm
    assert "Niebla &lt;roja&gt;" in page.text


def test_the_form_sent_twice_founds_one_campaign(as_user):
    client = as_user(person("ana"))
    assert len({client.post("/campaigns/new/", FORM).url for _ in range(2)}) == 1
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize("bad", [{"system": "chess"}, {"name": " "}, {"name": "x" * 121}])
def test_a_refused_form_keeps_the_description(as_user, bad):
    page = as_user(person("ana")).post("/campaigns/new/", FORM | bad | {"description": "A tale"})
    assert "A tale" in page.text
    assert 'class="error"' in page.text
    assert not Campaign.objects.exists()


def test_visitors_are_shown_only_public_campaigns(client):
    found(person("gm"), "Open house", "extincion", public=True)
    found(person("gm"), "Closed doors", "extincion")
    for url in "/", "/campaigns/", "/campaigns/?page=nonsense":
        text = client.get(url).text
        assert "Open house" in text
        assert "Closed doors" not in text


def test_first_steps_lead_to_a_first_fight_and_then_go(as_user):
    gm = person("gm")
    campaign = found(gm, "Ash Harbour", "extincion")

    def next_step():
        page = BeautifulSoup(as_user(gm).get(campaign.get_absolute_url()).text, "html.parser")
        return [link.text for link in page.select(".steps [aria-current] a")]

    assert next_step() == ["Invite your players"]
    campaign.invitations.create(role="player")
    assert next_step() == ["Open the first scene"]
    scene = SceneFactory(campaign=campaign, title="The docks")
    assert next_step() == ["Write the first post"]
    PostFactory(scene=scene, author=gm, body="<p>Rain.</p>")
    assert next_step() == ["Gather the characters"]
    PersonaFactory(campaign=campaign, name="Iria", npc=False)
    assert next_step() == ["Start a fight"]
    card = Card.objects.create(campaign=campaign)
    Roll.objects.create(campaign=campaign, card=card, thrown={}, fight="first")
    assert next_step() == []


def test_first_steps_are_the_gms_and_can_be_put_away(group, as_user, send):
    url = group.campaign.get_absolute_url()
    assert "First steps" in as_user(group.gm).get(url).text
    players_page = as_user(group.ana).get(url).text
    assert "First steps" not in players_page
    assert "Who will you be?" in players_page
    assert "First steps" not in send(group.gm, "hide_first_steps").text
