"""What a character could do, and the odds. All from the caller's own view: nothing rolls."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from django.utils.translation import gettext as _
from msgspec import Meta, Struct
from rest_framework.request import Request

from campaigns.locking import Declined
from campaigns.log.entries import Modifier, Option
from campaigns.visibility import Viewer
from characters import sheets
from combat.actions.legality import Legality
from combat.composer.picker import PASS
from rules import fields, views
from rules.commands import Act
from rules.game import Action
from rules.values import Refusal
from tirada.api import errors, payloads, schema
from tirada.api.endpoint import Endpoint, controlled, refused
from tirada.api.waiting import open_questions


class Odds(Struct):
    """None is "you cannot know", or that nothing is rolled."""

    chance: Annotated[float | None, Meta(description="Of success, from 0 to 1.")]
    damage: Annotated[float | None, Meta(description="On average.")]
    target: int | None
    modifiers: list[Modifier]
    notes: list[str]


class Argument(Struct):
    key: str
    kind: fields.Kind
    label: str
    required: bool
    choices: Annotated[list[Option], Meta(description="At this moment, best first.")]


class Possibility(Struct, kw_only=True):
    action: str
    name: str
    about: str = ""
    cost: str = ""
    rule: str = ""
    when: Literal["turn", "any_time", "reaction", "gm"]
    legal: Annotated[bool, Meta(description="It can be played now.")]
    can_wait: Annotated[bool, Meta(description="It can be left as an order, with `wait`.")] = False
    refusal: errors.Error | None = None
    payload: Annotated[
        dict[str, Any], Meta(description="Ready to post, but for any number or text it requires.")
    ]
    arguments: list[Argument] = []
    odds: Annotated[Odds | None, Meta(description="Of that payload.")] = None


class Possibilities(Struct):
    character: str
    fight: str | None
    turn_left: str
    actions: list[Possibility]


def _legality(viewer: Viewer, uid: str) -> Legality:
    persona = controlled(viewer, uid)
    sheet = sheets.sheets_of(viewer.campaign).filter(persona=persona).first()
    if sheet is None:
        raise errors.not_found("character")
    return Legality.of(viewer, sheet)


def _odds(legality: Legality, act: Act) -> Odds | None:
    if (found := legality.preview(act)) is None:
        return None
    say = legality.viewer.campaign.words.say
    figures = [Modifier(say(each.label), each.value, each.rule) for each in found.figures]
    return Odds(found.chance, found.damage, found.target, figures, list(map(say, found.notes)))


def _possibilities(legality: Legality) -> Iterator[Possibility]:
    uid = legality.actor_id
    asked = (each for each in open_questions(legality.viewer) if each.character == uid)
    for action in (legality.game.actions.get(c.value) for each in asked for c in each.choices):
        if action and action.when == "reaction":
            yield _describe(legality, action, {})
    for action in legality.actions():
        offer = legality.offer(action)
        yield _judge(legality, _describe(legality, action, offer.args), offer)
    if legality.live:
        payload = {"character": uid, "action": PASS}
        ending = Possibility(
            action=PASS, name=_("End my turn"), when="turn", legal=True, payload=payload
        )
        yield _judge(legality, ending, None)


def _judge(legality: Legality, possibility: Possibility, offer: views.Offer | None) -> Possibility:
    """Fill in its odds, and whether it can be played now or left as an order."""
    takes_turn = possibility.when == "turn"
    try:
        legality.require_possible(takes_turn)
        if offer and offer.refusal:
            code, terms = offer.refusal.key.removeprefix("refusal."), offer.refusal.terms
            raise Refusal(code, field="", **terms)
        try:
            if offer:
                possibility.odds = _odds(legality, Act(legality.actor_id, offer.action, offer.args))
        except Refusal as stopped:
            blanks = [each for each in possibility.arguments if each.key == stopped.field]
            if stopped.code != "required" or not blanks:
                raise
            blanks[0].required = True  # Some are only for the choices made so far.
        possibility.can_wait = takes_turn and legality.live is not None
        legality.require_now(takes_turn)
    except (Refusal, Declined) as refusal:
        possibility.legal, possibility.refusal = False, refused(legality.viewer, refusal).error
    return possibility


def _describe(legality: Legality, action: Action, args: dict[str, Any]) -> Possibility:
    words = legality.viewer.campaign.words
    named = {payloads.name_of(f): args[f.key] for f in action.fields if f.key in args}
    return Possibility(
        action=action.key,
        name=words.get(f"action.{action.key}"),
        about=words.get(f"about.{action.key}"),
        cost=words.get(f"cost.{action.cost}"),
        rule=action.rule,
        when=action.when,
        legal=True,
        payload={"character": legality.actor_id, "action": action.key, **named},
        arguments=[
            Argument(
                payloads.name_of(field),
                field.kind,
                words.get(f"field.{field.label or field.key}"),
                field.required and field.default is None,
                [Option(c.value, words.say(c.label)) for c in legality.choices(action, field)],
            )
            for field in action.fields
        ],
    )


class LegalActions(Endpoint):
    @schema.reads("list_actions", Possibilities, yours=True)
    def get(self, request: Request, campaign: str, character: str) -> HttpResponse:
        """What a character of yours can do, with choices and odds, and why not the rest."""
        viewer = self.viewer(campaign)
        legality = _legality(viewer, character)
        actor, live = legality.on_turn.actor(character), legality.live
        left = viewer.campaign.words.say(live.game.turn_left(actor) if actor and live else "")
        fight = live.fight.uid if live else None
        return self.answer(Possibilities(character, fight, left, list(_possibilities(legality))))


class Foresee(Endpoint):
    changes_nothing = True

    @schema.writes("get_odds", payloads.ANY_ACTION, Odds, {200: "Nothing was rolled or spent."})
    def post(self, request: Request, campaign: str) -> HttpResponse:
        """The odds of an action, as on the character's turn. A read-only token will do."""
        viewer = self.viewer(campaign, plays=True)
        asked, act = payloads.read(viewer, self.payload(dict[str, Any]))
        legality = _legality(viewer, asked.character)
        try:
            if act and viewer.campaign.game.actions[act.action].when == "gm" and not viewer.is_gm:
                raise Refusal("gm_only")
            odds = _odds(legality, act) if act else None
        except Refusal as refusal:
            raise refused(viewer, refusal) from None
        return self.answer(odds or Odds(None, None, None, [], []))
