import pytest
from django.db import transaction

from campaigns.locking import writing
from campaigns.story.writing.posting import Draft
from combat.actions import asked_tests
from combat.models import Pace
from tests.cast import Group
from tests.tirada.api.bot import Bot, error

PREFERRED = ("attack", "standard_attack", "charge", "clear_jam", "reload", "move", "end_turn")


@pytest.mark.parametrize("system", ["deathwatch", "extincion"])
def test_bots_play_a_whole_fight_through_the_api_alone(db, dice, system):
    group = Group(system)
    for player, values in zip((group.ana, group.bea), group.campaign.game.recruits, strict=False):
        group.sheet(player.username.title(), player, **values)
    gm, players = Bot(group, group.gm), [Bot(group, group.ana), Bot(group, group.bea)]
    owners = {c["id"]: bot for bot in players for c in bot.all("characters/") if c["yours"]}
    muster = {
        "combatants": [{"character": uid} for uid in owners],
        "foes": [{"template": gm.all("templates/")[0]["id"], "count": 2}],
    }
    fight = gm.do("fights/", muster)
    path = f"/fights/{fight['id']}/"
    before = {each["id"]: each["health"] for each in fight["combatants"]}

    for _ in range(300):
        if questions := gm.all("questions/"):
            who, choice = questions[0]["character"], questions[0]["choices"][0]["value"]
            owners.get(who, gm).do("answers/", {"character": who, "choice": choice})
        elif (fight := gm.read(path))["decided"]:
            break
        else:
            who = fight["acting"][0]
            bot = owners.get(who, gm)
            listed = bot.read(f"characters/{who}/actions/")["actions"]
            legal = {each["action"]: each["payload"] for each in listed if each["legal"]}
            payload = next(legal[key] for key in PREFERRED if key in legal)
            assert bot.do("actions/", payload | {"body": "Now!"})["post"]["body"] == "<p>Now!</p>"

    assert fight["decided"]
    after = {each["id"]: each["health"] for each in fight["combatants"]}
    ended = gm.do(f"{path}end/", {"body": "Silence."})
    assert ended["ended"] and after != before
    sheets = {each["id"]: each for each in gm.all("characters/")}
    assert {uid: each["health"] for uid, each in sheets.items()} == after
    assert {each["fight"] for each in sheets.values()} == {None}
    purposes = {roll["purpose"] for roll in players[0].all("rolls/", fight=fight["id"])}
    assert {"initiative", "damage"} <= purposes


@pytest.fixture
def duel(group, dice):
    """Kai, who goes first, and a cultist with a gun, ten metres off."""
    kai = group.sheet("Kai", group.ana, **group.campaign.game.recruits[0])
    foe = group.sheet("Cultist", **group.campaign.game.recruits[0])
    dice(initiative=[10, 1])
    group.fight(kai, foe)
    return kai, foe


def listed(bot, uid):
    return {each["action"]: each for each in bot.read(f"characters/{uid}/actions/")["actions"]}


def test_an_action_answers_with_its_post_and_rolls_and_acts_once(group, bot, duel, dice):
    kai, foe = duel
    dice(attack=[93])
    data = {"character": kai, "action": "standard_attack", "target": foe, "body": "Fire!"}
    data |= {"modifier": -20, "label": "Smoke"}
    first, again = (bot(group.ana).post("actions/", data, key="shot") for _ in range(2))
    assert first.status_code == again.status_code == 201 and first.json() == again.json()
    (roll,) = first.json()["rolls"]
    assert (roll["faces"], roll["success"]) == ([93], False)
    assert ("Smoke", -20) in [(each["label"], each["value"]) for each in roll["modifiers"]]
    assert roll["post"] == first.json()["post"]["id"]
    assert group.campaign.rolls.filter(purpose="attack").count() == 1 and group.acting == [kai]
    bot(group.ana).act(kai, "end_turn")
    assert group.acting == [foe]


def test_the_odds_are_those_of_the_roll_and_roll_nothing(group, bot, duel, dice):
    kai, foe = duel
    ana, logged = bot(group.ana), group.campaign.rolls.count()
    attack = listed(ana, kai)["standard_attack"]
    assert attack["arguments"][0]["choices"][0]["value"] == attack["payload"]["target"] == foe
    harder = bot(group.ana, writes=False).do("odds/", attack["payload"] | {"modifier": -10})
    assert harder["target"] == attack["odds"]["target"] - 10
    assert harder["chance"] == pytest.approx(harder["target"] / 100)
    assert group.campaign.rolls.count() == logged
    assert ana.do("actions/", attack["payload"])["rolls"][0]["target"] == attack["odds"]["target"]


def test_a_refusal_spends_nothing_and_names_its_cause(group, bot, duel):
    kai, foe = duel
    ana, posts = bot(group.ana), group.scene.posts.count()
    for caller, data, expected in [
        (ana, {"action": "dance"}, (400, "unknown_action", "action")),
        (ana, {"action": "coffee_break"}, (409, "unknown_action", "action")),
        (ana, {"action": "aim", "length": None}, (400, "invalid", "length")),
        (ana, {"action": "delayed_action", "with_action": "aim"}, (409, "nothing_banked", None)),
        (ana, {"action": "standard_attack"}, (400, "required", "target")),
        (ana, {"action": "aim", "colour": "red"}, (400, "unknown_field", "colour")),
        (ana, {"action": "aim", "leave": True}, (400, "unknown_field", "leave")),
        (ana, {"action": "aim", "modifier": 999}, (400, "whole_number", "modifier")),
        (ana, {"action": "aim", "scene": "nowhere"}, (404, "not_found", "scene")),
        (ana, {"action": "heal", "amount": 5}, (409, "gm_only", None)),
        (ana, {"action": "dodge"}, (409, "nothing_to_react_to", None)),
        (ana, {"action": "aim", "character": foe}, (403, "forbidden", "character")),
        (ana, {"action": "aim", "character": "nobody"}, (404, "not_found", "character")),
        (bot(group.spectator), {"action": "aim"}, (403, "forbidden", None)),
        (bot(group.gm), {"action": "aim", "character": foe}, (409, "not_your_turn", None)),
    ]:
        assert error(caller.post("actions/", {"character": kai, "body": "Hi"} | data)) == expected
    assert group.scene.posts.count() == posts and not group.campaign.orders.exists()


def test_an_order_waits_unseen_for_its_turn(group, bot, duel):
    kai, foe = duel
    gm, ana = bot(group.gm), bot(group.ana)
    aim = listed(gm, foe)["aim"]
    assert (aim["legal"], aim["can_wait"], aim["refusal"]["code"]) == (False, True, "not_your_turn")
    order = gm.do("actions/", aim["payload"] | {"wait": True, "body": "Steady."}, [202])["order"]
    assert gm.all("orders/") == [order] and ana.all("orders/") == []
    assert ana.post(f"orders/{order['id']}/withdraw/").status_code == 409
    ana.act(kai, "end_turn")
    assert gm.all("orders/") == [] and (group.live.fight.round, group.acting) == (2, [kai])
    assert "<p>Steady.</p>" in [p["body"] for p in ana.all(f"/scenes/{group.scene.uid}/posts/")]


def test_a_moderated_action_waits_for_the_gms_verdict(group, bot, duel):
    kai, foe = duel
    Pace.objects.create(campaign=group.campaign, moderated=True)
    data = {"character": kai, "action": "standard_attack", "target": foe}
    held = bot(group.ana).do("actions/", data, [202])
    assert (held["order"]["status"], held["rolls"]) == ("unapproved", [])
    path = f"orders/{held['order']['id']}/verdict/"
    assert bot(group.ana).post(path, {"approve": True}).status_code == 403
    played = bot(group.gm).do(path, {"approve": True})
    assert played["rolls"][0]["purpose"] == "attack"


def test_a_dodge_answers_the_open_question(group, bot, duel, dice):
    kai, foe = duel
    gm, ana = bot(group.gm), bot(group.ana)
    group.campaign.sheets.filter(persona__uid=kai).update(standing={"defence": "ask"})
    ana.act(kai, "end_turn")
    dice(attack=[5], dodge=[2])
    gm.act(foe, "standard_attack", target=kai)
    (question,) = ana.all("questions/")
    assert question["character"] == kai and bot(group.bea).all("questions/") == []
    assert [key for key, each in listed(ana, kai).items() if each["legal"]] == ["dodge"]
    late = {"character": kai, "choice": "dodge", "question": "an earlier one"}
    assert ana.post("answers/", late).status_code == 409
    outcome = ana.act(kai, "dodge")
    assert [(r["purpose"], r["faces"]) for r in outcome["rolls"]] == [
        ("attack", [5]),
        ("dodge", [2]),
    ]
    assert outcome["questions"] == []


def test_fate_rerolls_a_miss_and_both_rolls_stay_in_the_log(group, bot, duel, dice):
    kai, foe = duel
    ana = bot(group.ana)
    dice(attack=[93], attack_reroll=[92])
    (miss,) = ana.act(kai, "standard_attack", target=foe)["rolls"]
    assert "reroll" in [offer["value"] for offer in miss["offers"]]
    path = f"/rolls/{miss['id']}/offers/"
    assert bot(group.bea).read(f"/rolls/{miss['id']}/")["offers"] == []
    assert bot(group.bea).post(path, {"offer": "reroll"}).status_code == 403
    fate = group.mechanics(kai).fate
    new = ana.do(path, {"offer": "reroll"})["rolls"][-1]
    assert (new["faces"], new["rerolled"], group.mechanics(kai).fate) == ([92], True, fate - 1)
    assert ana.read(f"/rolls/{miss['id']}/")["void"]["superseded_by"] == new["id"]
    assert ana.post(path, {"offer": "reroll"}).status_code == 409


def test_the_gm_advances_but_never_twice_for_one_look(group, bot, duel):
    kai, foe = duel
    gm = bot(group.gm)
    (fight,) = gm.all("fights/")
    path, look = f"/fights/{fight['id']}/advance/", {"moment": fight["moment"]}
    assert bot(group.ana).post(path).status_code == 403
    assert gm.do(path, look)["acting"] == [foe]
    assert gm.post(path, look).status_code == 409
    assert [gm.do(path, {"to": "round"})[key] for key in ("round", "acting")] == [2, [kai]]


def test_an_ambusher_is_nowhere_in_a_players_answers(group, bot, dice):
    kai, ork, lurker = group.sheet("Kai", group.ana), group.sheet("Ork"), group.sheet("Lurker")
    entrants = [{"character": kai}, {"character": ork}, {"character": lurker, "hidden": True}]
    bot(group.gm).do("fights/", {"combatants": entrants})
    ana = bot(group.ana)
    for path in (
        "fights/",
        "rolls/",
        f"characters/{kai}/actions/",
        f"/scenes/{group.scene.uid}/posts/",
    ):
        text = str(ana.read(path))
        assert "Ork" in text and lurker not in text and "Lurker" not in text, path
    assert ana.read(f"characters/{lurker}/")["fight"] is None
    healths = {each["id"]: each["health"] for each in ana.all("fights/")[0]["combatants"]}
    assert healths[kai] and healths[ork] is None
    assert ana.get(f"characters/{ork}/actions/").status_code == 403


def test_outside_a_fight_the_gm_wounds_and_the_clock_heals(group, bot, dice):
    kai, gm = group.sheet("Kai", group.ana, wounds=20, toughness=40), bot(group.gm)
    told = gm.act(kai, "apply_damage", amount=2, ignore_armour=True)["post"]
    assert told["character"] is None
    assert gm.read(f"characters/{kai}/")["health"]["current"] == 18
    bot(group.ana).act(kai, "rest")
    gm.do("clock/", {"advance_hours": 72})
    assert gm.read(f"characters/{kai}/")["health"]["current"] == 20


def test_a_player_rolls_the_test_that_the_gm_asked_for(group, bot, dice):
    kai, ana = group.sheet("Kai", group.ana), bot(group.ana)
    with writing(group.campaign):
        viewer = group.viewer(group.gm)
        asked_tests.ask(viewer, group.scene, Draft(), [group.row(kai)], {"test": "toughness"})
    (asked,) = ana.all("tests/")
    assert bot(group.bea).all("tests/") == []
    dice(test=[17])
    assert ana.do(f"tests/{asked['id']}/roll/")["rolls"][0]["faces"] == [17]
    assert ana.all("tests/") == []


@pytest.mark.parametrize("fighting", [True, False])
@pytest.mark.parametrize("system", ["deathwatch", "extincion"])
def test_what_is_listed_as_legal_is_played_and_the_rest_refused(db, dice, system, fighting):
    group = Group(system)
    game = group.campaign.game
    kai = group.sheet("Kai", group.ana, **game.recruits[0])
    foe = group.sheet("Foe", **game.foes[0].values)
    if fighting:
        group.fight(kai, foe)
    for caller, uid in ((Bot(group, group.ana), kai), (Bot(group, group.gm), foe)):
        for key, each in listed(caller, uid).items():
            if any(a["required"] and a["key"] not in each["payload"] for a in each["arguments"]):
                continue
            with transaction.atomic():
                response = caller.post("actions/", each["payload"])
                transaction.set_rollback(True)
            assert response.status_code == (201 if each["legal"] else 409), (key, response.json())
