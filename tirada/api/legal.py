"""What a character could do, and the odds. All from the caller's own view: nothing rolls."""

from typing import Annotated, Any, Literal

from django.http import HttpResponse
from django.utils.translation import gettext as _
from msgspec import Meta, Struct
from msgspec.structs import replace
from rest_framework.request import Request

from campaigns.log.entries import Modifier, Option
from campaigns.visibility import Viewer
from combat.actions import submission
from combat.composer.picker import PASS
from combat.fights.live import LiveFight
from combat.models import Pace, Pause
from rules import fields, play, views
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


class _Outlook:
    """A character's situation, and the same as it will be on their turn."""

    def __init__(self, viewer: Viewer, uid: str) -> None:
        self.viewer, self.uid, self.words = viewer, uid, viewer.campaign.words
        self.game = viewer.campaign.game
        controlled(viewer, uid)
        sheet = viewer.campaign.sheets.filter(persona__uid=uid).select_related("persona").first()
        if sheet is None:
            raise errors.not_found("character")
        self.sheet, self.live = sheet, LiveFight.of(sheet) if sheet.fight else None
        if self.live:
            self.now = submission.seen_by(viewer, self.live.state)
            self.ahead = views.as_if_their_turn(self.now, uid)
        else:
            self.now = self.ahead = submission.free_state(viewer, sheet)
        self.leave = viewer.is_gm or Pace.of(viewer.campaign).moderated

    def odds(self, act: Act) -> Odds | None:
        on_turn = self.game.actions[act.action].when == "turn"
        found = views.preview(self.ahead if on_turn else self.now, replace(act, leave=self.leave))
        if found is None:
            return None
        say = self.words.say
        figures = [Modifier(say(each.label), each.value, each.rule) for each in found.figures]
        return Odds(found.chance, found.damage, found.target, figures, list(map(say, found.notes)))

    def barred(self, when: str) -> errors.Error | None:
        """What stops it whatever its arguments, now or as an order."""
        why = ""
        if not self.sheet.approved and not self.viewer.is_gm:
            why = _("The GM has not approved this sheet yet.")
        elif self.live and when == "turn" and (actor := self.live.state.actor(self.uid)):
            if self.game.is_down(actor.sheet):
                why = _("%(name)s is out of the fight.") % {"name": actor.name}
            elif self.live.order_of(self.uid, self.live.next_round_of(actor)):
                why = _("There is an order for that turn already. Edit it, or withdraw it.")
        return errors.Error("declined", why, None, "declined") if why else None

    def not_yet(self, when: str) -> errors.Error | None:
        """What only puts it off."""
        if self.live is None:
            return None
        fight = self.live.fight
        held = (Pause.GM, Pause.APPROVAL) if when == "turn" else (Pause.GM,)
        if fight.paused in held and (when == "turn" or not self.viewer.is_gm):
            return errors.Error("declined", fight.get_paused_display(), None, "paused")
        if self.now.pending:
            return self._error(Refusal("question_open"))
        if when == "turn" and all(actor.id != self.uid for actor in self.now.acting):
            return self._error(Refusal("not_your_turn"))
        return None

    def possibilities(self) -> list[Possibility]:
        found = self._reactions()
        for offer in views.offers(self.ahead, self.uid, gm=self.viewer.is_gm):
            found.append(self._weigh(self.game.actions[offer.action], offer))
        if self.live:
            barred = self.barred("turn")
            refusal = barred or self.not_yet("turn")
            found.append(
                Possibility(
                    action=PASS,
                    name=_("End my turn"),
                    when="turn",
                    legal=refusal is None,
                    can_wait=barred is None,
                    refusal=refusal,
                    payload={"character": self.uid, "action": PASS},
                )
            )
        return found

    def _reactions(self) -> list[Possibility]:
        asked = (each for each in open_questions(self.viewer) if each.character == self.uid)
        chosen = (self.game.actions.get(c.value) for each in asked for c in each.choices)
        return [self._describe(each, {}) for each in chosen if each and each.when == "reaction"]

    def _weigh(self, action: Action, offer: views.Offer) -> Possibility:
        possibility = self._describe(action, offer.args)
        refusal = self.barred(action.when)
        if refusal is None and offer.refusal:
            code = offer.refusal.key.removeprefix("refusal.")
            refusal = errors.Error(code, self.words.say(offer.refusal), None, code)
        elif refusal is None:
            try:
                possibility.odds = self.odds(Act(self.uid, action.key, offer.args))
            except Refusal as stopped:
                blanks = [each for each in possibility.arguments if each.key == stopped.field]
                if stopped.code == "required" and blanks:
                    blanks[0].required = True  # Some are only for the choices made so far.
                else:
                    refusal = self._error(stopped)
        possibility.can_wait = bool(self.live) and action.when == "turn" and refusal is None
        possibility.refusal = refusal or self.not_yet(action.when)
        possibility.legal = possibility.refusal is None
        return possibility

    def _describe(self, action: Action, args: dict[str, Any]) -> Possibility:
        words, table = self.words, play.Play(self.game, self.ahead)
        me = table.find(None, self.uid)
        named = {payloads.name_of(f): args[f.key] for f in action.fields if f.key in args}
        return Possibility(
            action=action.key,
            name=words.get(f"action.{action.key}"),
            about=words.get(f"about.{action.key}"),
            cost=words.get(f"cost.{action.cost}"),
            rule=action.rule,
            when=action.when,
            legal=True,
            payload={"character": self.uid, "action": action.key, **named},
            arguments=[
                Argument(
                    payloads.name_of(field),
                    field.kind,
                    words.get(f"field.{field.label or field.key}"),
                    field.required and field.default is None,
                    [
                        Option(c.value, words.say(c.label))
                        for c in views.options_of(table, me, field)
                    ],
                )
                for field in action.fields
            ],
        )

    def _error(self, refusal: Refusal) -> errors.Error:
        return refused(self.viewer, refusal).error


class LegalActions(Endpoint):
    @schema.reads("list_actions", Possibilities, yours=True)
    def get(self, request: Request, campaign: str, character: str) -> HttpResponse:
        """What a character of yours can do, with choices and odds, and why not the rest."""
        outlook = _Outlook(self.viewer(campaign), character)
        actor = outlook.ahead.actor(character)
        left = outlook.game.turn_left(actor) if actor and outlook.live else ""
        fight = outlook.sheet.fight or None
        return self.answer(
            Possibilities(character, fight, outlook.words.say(left), outlook.possibilities())
        )


class Foresee(Endpoint):
    changes_nothing = True

    @schema.writes("get_odds", payloads.ANY_ACTION, Odds, {200: "Nothing was rolled or spent."})
    def post(self, request: Request, campaign: str) -> HttpResponse:
        """The odds of an action, as on the character's turn. A read-only token will do."""
        viewer = self.viewer(campaign, plays=True)
        asked, act = payloads.read(viewer, self.payload(dict[str, Any]))
        outlook = _Outlook(viewer, asked.character)
        try:
            if act and viewer.campaign.game.actions[act.action].when == "gm" and not viewer.is_gm:
                raise Refusal("gm_only")
            odds = outlook.odds(act) if act else None
        except Refusal as refusal:
            raise refused(viewer, refusal) from None
        return self.answer(odds or Odds(None, None, None, [], []))
