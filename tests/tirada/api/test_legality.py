"""The composer, the API's list and submitting agree on what is legal, and on the odds."""

import pytest

from combat.fights import lifecycle
from rules.commands import Act
from tests.combat.conftest import Skirmish
from tests.tirada.api.bot import Bot


@pytest.fixture
def fight(db, dice):
    return Skirmish(dice).begin()


def listed(fight, user, uid):
    actions = Bot(fight, user).read(f"characters/{uid}/actions/")["actions"]
    return {each["action"]: each for each in actions}


@pytest.mark.parametrize("moderated", [False, True])
def test_what_needs_the_gms_leave_is_judged_alike(fight, moderated):
    fight.pace(moderated=moderated)
    page = fight.thread(fight.ana).choose("use_skill", test="strength", helpers=[fight.b])
    payload = {"character": fight.a, "action": "use_skill", "test": "strength"}
    payload["helpers"] = [fight.b]
    bot = Bot(fight, fight.ana)
    previewed = bool(page.soup.select(".odds")), bot.post("odds/", payload).status_code == 200
    assert previewed == (True, True)
    assert bot.post("actions/", payload).status_code == 202


def test_the_list_and_submitting_give_the_same_reason(fight):
    def reasons(user, uid):
        entry = listed(fight, user, uid)["standard_attack"]
        sent = Bot(fight, user).post("actions/", entry["payload"]).json()
        assert (sent["code"], sent["reason"]) == tuple(
            entry["refusal"][k] for k in ("code", "reason")
        )
        return sent["code"], sent["reason"]

    assert reasons(fight.bea, fight.b) == ("not_your_turn", "not_your_turn")
    fight.shoot(fight.bea, fight.b, fight.thug)
    assert reasons(fight.bea, fight.b) == ("declined", "has_order")
    fight.do(lambda _gm: lifecycle.set_paused(fight.live, True), fight.gm)
    assert reasons(fight.ana, fight.a) == ("declined", "paused")
    fight.do(
        lifecycle.direct,
        fight.gm,
        fight.live,
        Act(fight.a, "apply_damage", {"amount": 99}, leave=True),
    )
    assert reasons(fight.ana, fight.a) == ("declined", "character_down")
