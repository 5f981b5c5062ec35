"""What a campaign shows, and what comes of playing on. A release's own code records the answers.

So that it runs on any release, it plays through pages and reads through the API and the library.
"""

import re
from unittest import mock

from django.test import Client
from django.urls import reverse

from accounts import tokens
from campaigns.words import words
from characters import sheets
from characters.models import Deed
from rules.dice import Seeded
from rules.events import veil_event
from rules.storage import dump, load_events, load_state
from tests.pages import visit

LANGUAGES = ("en", "es")
ROLL = """character_name purpose purpose_name label formula dice total target modifiers success
    degrees rule hidden private automatic rerolled rejudged voided offers round"""


def observe(campaign, gm):
    """Everything as it was stored, and again after each thing that the GM then does."""
    secret = tokens.issue(gm, "Observer", writes=True)
    api = Client(headers={"Authorization": f"Bearer {secret}"})
    seen = {"stored": _everything(campaign, api)}
    with mock.patch.object(sheets, "DICE", Seeded(1)):
        for move in (take_fate, answer, end_turn, correct, undo, next_round):
            done = move(campaign, gm, api)
            seen[move.__name__] = _everything(campaign, api) | {"done": done}
    return dump(seen)


def _everything(campaign, api):
    game = campaign.game
    fights = [load_state(fight.state) for fight in campaign.fights.all()]
    return {
        "sheets": [
            {"name": str(sheet), "bonuses": sheet.bonuses, "standing": sheet.standing}
            | {"sheet": game.values(sheet.load().sheet), "fighting": bool(sheet.fight)}
            for sheet in campaign.sheets.all()
        ],
        "fights": [
            {"fight": state.fight, "questions": [each.key for each in state.questions]}
            | {"actors": [(a.id, a.at, a.rank, a.turn, a.hidden, a.gone) for a in state.actors]}
            for state in fights
        ],
        "orders": [(o.status, o.round, o.acts, o.draft) for o in campaign.orders.all()],
        "posts": [
            (post.body, post.notes, post.private)
            for scene in campaign.scenes.all()
            for post in scene.posts.all()
        ],
        "rolls": {
            language: [
                {key: roll[key] for key in ROLL.split()} for roll in _rolls(api, campaign, language)
            ]
            for language in LANGUAGES
        },
        "cards": {
            language: [_card(words(game.key, language), card) for card in campaign.cards.all()]
            for language in LANGUAGES
        },
    }


def _card(said, card):
    """Each line's numbers, for the GM and for a player. The words around them may improve."""
    events = load_events(card.events)
    lines = [
        (event.kind, re.findall(r"[-+−]?\d+(?:[.,]\d+)?", said.event(event)), event.figures)
        for event in (*events, *(veil_event(each) for each in events if not each.hidden))
    ]
    return {"lines": lines, "marks": (card.undone, card.corrected, card.amendable, card.audience)}


def _listed(api, campaign, what, language="en"):
    url, found = f"/api/v1/campaigns/{campaign.uid}/{what}/", []
    while url:
        page = api.get(url, headers={"Accept-Language": language}).json()
        url, found = page["results"] and page["next"], found + page["results"]
    return found


def _rolls(api, campaign, language="en"):
    """In the order thrown. The API's is that of their last change, which a restore resets."""
    by_id = {roll["id"]: roll for roll in _listed(api, campaign, "rolls", language)}
    return [by_id[uid] for uid in campaign.rolls.values_list("uid", flat=True)]


def _send(api, path, **body):
    return api.post(f"/api/v1/{path}/", body, content_type="application/json").status_code


def _fight(campaign):
    return campaign.fights.get(ended=None)


def _within_reach(campaign):
    fight = _fight(campaign)
    log = Deed.objects.filter(fight=fight.uid, before__isnull=False)
    return log.filter(round__gte=max(1, fight.round - 1))


def take_fate(campaign, gm, api):
    offered = [roll for roll in _rolls(api, campaign) if roll["offers"]]
    return [_send(api, f"rolls/{r['id']}/offers", offer=r["offers"][0]["value"]) for r in offered]


def answer(campaign, gm, api):
    done = []
    while asked := _listed(api, campaign, "questions"):
        choice = {"character": asked[0]["character"], "choice": asked[0]["choices"][0]["value"]}
        done.append(_send(api, f"campaigns/{campaign.uid}/answers", **choice))
        assert done[-1] == 200
    return done


def end_turn(campaign, gm, api):
    return _send(api, f"fights/{_fight(campaign).uid}/advance")


def correct(campaign, gm, api):
    """The earliest attack that can still be changed becomes much harder."""
    deed = next(
        each for each in _within_reach(campaign) if "target" in each.command.get("args", ())
    )
    page = visit(gm, reverse("correct", args=[campaign.uid, deed.fight, deed.card.uid]))
    fields = {f"a-0-{deed.command['action']}-modifier": -30, "reason": "Smoke"}
    return len(page.press("Replay it", fields).errors)


def undo(campaign, gm, api):
    deed = _within_reach(campaign).first()
    page = visit(gm, reverse("undo", args=[campaign.uid, deed.fight, deed.card.uid]))
    return len(page.press("Undo", {"reason": "Once more"}).errors)


def next_round(campaign, gm, api):
    answer(campaign, gm, api)
    return _send(api, f"fights/{_fight(campaign).uid}/advance", to="round")
