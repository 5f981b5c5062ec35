"""What needs the GM's leave shows its odds, and goes to the GM."""

import pytest

from campaigns.models import Roll
from combat.actions import moderation
from tests.tirada.api.bot import Bot


@pytest.mark.parametrize("fighting", [False, True])
def test_an_assisted_test_shows_its_odds_and_goes_to_the_gm(ready, fighting):
    if fighting:
        ready.begin(mapped=False)
    page = ready.thread(ready.ana).choose("use_skill", test="strength")
    page = page.press("Show this action", {"a-0-use_skill-helpers": [ready.b]})
    # T8: Strength 40, and 10 for one helper.
    assert page.soup.select_one(".chance").text.split() == ["50", "%"]
    assert not page.soup.select(".slot .warning") and "until the GM approves" in page.text
    assert not page.press("Post", {"body": "Heave."}).errors
    order = ready.campaign.orders.get()
    assert (order.status, order.plea, ready.bodies()) == ("unapproved", False, [])
    ready.do(moderation.approve, ready.gm, order.uid)
    assert Roll.objects.get(purpose="test").thrown["target"] == 50
    assert ready.bodies() == ["<p>Heave.</p>"]


def test_through_the_api_too(ready):
    bot = Bot(ready, ready.ana)
    test = {"character": ready.a, "action": "use_skill", "test": "strength"}
    assert bot.do("odds/", test | {"helpers": [ready.b]})["target"] == 50
    assert bot.post("actions/", test | {"helpers": [ready.b]}).status_code == 202
    assert bot.post("actions/", test).status_code == 201


def test_the_deadline_does_not_give_the_gms_leave(ready, later):
    ready.pace(unapproved_go_through=True)
    fight = ready.begin(mapped=False)
    fight.act(fight.ana, fight.a, ("use_skill", {"test": "strength", "helpers": [fight.b]}))
    later(hours=48)
    assert (fight.live.fight.paused, fight.ammo(fight.a)) == ("approval", 30)
