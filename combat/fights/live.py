"""A fight, loaded for the length of one write. Every command in a fight is played through it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from campaigns import rolls
from campaigns.locking import Declined
from campaigns.models import Card, Persona, Post, Scene
from campaigns.story.writing.posting import Draft, publish
from characters import deeds, sheets
from characters.models import Deed, Sheet
from combat.models import Fight, Order, Pace, Pause, Status
from rules import commands as c
from rules import engine, rounds
from rules.engine import Outcome
from rules.state import FOES, PARTY, Actor, Question, State
from rules.storage import dump, load_state

REMINDER_SHARE = 0.5
"""How much of a round goes by before those still awaited are reminded."""

_BOOKKEEPING = (c.EndTurn, c.Place, c.Mark, c.Unmark, c.Reveal, c.Join)
"""After these, the last action still counts as the latest."""


def moment(state: State[Any]) -> str:
    """Names the turn that a page showed, so that a late click does not skip the next one."""
    round = state.fight.round if state.fight else 0
    return f"{round}:{','.join(actor.id for actor in state.acting)}"


def questions_in(state: State[Any]) -> list[Question]:
    """The open questions, with keys that tell each from a like one asked on another occasion."""
    if state.pending is None:
        return state.questions
    occasion = moment(state), state.pending.command, state.pending.faces
    stamp = salted_hmac("question", msgspec.json.encode(occasion, order="sorted")).hexdigest()[:8]
    first, *rest = state.questions
    return [replace(first, key=f"{first.key}#{stamp}"), *rest]


class LiveFight:
    def __init__(self, fight: Fight) -> None:
        self.fight, self.campaign, self.game = fight, fight.campaign, fight.campaign.game
        held = sheets.sheets_of(self.campaign).filter(fight=fight.uid)
        self.sheets = {sheet.persona.uid: sheet for sheet in held}
        state = load_state(fight.state)
        self.state: State[Any] = replace(state, actors=tuple(map(self._dress, state.actors)))
        self.loaded_round = fight.round
        self._copied = {actor.id: actor for actor in self.state.actors}

    @classmethod
    def of(cls, owner: Sheet | Fight) -> "LiveFight":
        """Read afresh: what was read before the campaign was locked may be out of date."""
        uid = owner.fight if isinstance(owner, Sheet) else owner.uid
        fight = owner.campaign.fights.select_related("scene").filter(uid=uid, ended=None).first()
        if fight is None:
            raise Declined("fight_over", _("That fight is over."))
        fight.scene.campaign = owner.campaign
        return cls(fight)

    @classmethod
    def in_scene(cls, scene: Scene) -> "LiveFight | None":
        for fight in scene.fights.filter(ended=None).order_by():
            fight.campaign = scene.campaign
            return cls(fight)
        return None

    def _dress(self, actor: Actor[Any]) -> Actor[Any]:
        return self.sheets[actor.id].dress(actor) if actor.id in self.sheets else actor

    @cached_property
    def pace(self) -> Pace:
        return Pace.of(self.campaign)

    @cached_property
    def _stored_orders(self) -> list[Order]:
        return list(self.fight.orders.select_related("persona", "author"))

    @cached_property
    def orders(self) -> list[Order]:
        """Those that are still to be played."""
        return [order for order in self._stored_orders if order.status != Status.RETURNED]

    def returned_to(self, persona: Persona) -> list[Order]:
        theirs = (order for order in self._stored_orders if order.persona_id == persona.pk)
        return [order for order in theirs if order.status == Status.RETURNED]

    @property
    def decided(self) -> bool:
        return len(rounds.sides_standing(self.game, self.state)) < 2

    @property
    def overdue(self) -> bool:
        deadline = self.fight.deadline
        return deadline is not None and deadline <= timezone.now() and not self.decided

    def persona(self, actor_id: str) -> Persona:
        return self.sheets[actor_id].persona

    def order_of(self, actor_id: str, round: int) -> Order | None:
        mine = (order for order in self.orders if order.persona.uid == actor_id)
        return next((order for order in mine if order.round == round), None)

    def next_round_of(self, actor: Actor[Any]) -> int:
        """The round of the next turn that an order could be for."""
        order = self.order_of(actor.id, self.fight.round)
        busy = order is not None and order.status == Status.RUNNING and not order.keep_turn
        return self.fight.round + (actor.turn == "done" or busy)

    def play(self, command: c.Command, card: Callable[[Outcome[Any]], Card]) -> Deed:
        """`card` makes the unsaved card to tell it on. An answer goes on its question's card."""
        before, round = self.state, self.fight.round
        outcome = engine.resolve(before, command, sheets.DICE)
        if outcome.resumed:
            deed = self.log().select_related("card").latest("pk")
            deed.card.campaign = self.campaign
            outcome = replace(outcome, events=(*rolls.events_of(deed.card), *outcome.events))
        else:
            # What the players cannot see must not take their buttons away either.
            unseen = all(event.hidden for event in outcome.events)
            if not (unseen or isinstance(command, _BOOKKEEPING)):
                self.close_offers()
            deed = Deed(card=card(outcome), fight=self.fight.uid, round=round, before=dump(before))
        deeds.label(deed.card, outcome)
        self.record(deed, outcome)
        if isinstance(command, c.Act | c.EndTurn) and not deed.card.automatic:
            self.fight.lively_round = max(self.fight.lively_round, round)
        return deed

    def announce(
        self, command: c.Command, user: User | None, *, automatic: bool = False, reason: str = ""
    ) -> Deed:
        """Play a command that comes with no prose, in a post of its own if it tells anything."""

        def card(outcome: Outcome[Any]) -> Card:
            post: Post | None = None
            if outcome.events:
                secret = all(event.hidden for event in outcome.events)
                post = publish(self.fight.scene, None, None, Draft(private=secret))
            marks = {"automatic": automatic, "corrected": bool(reason), "reason": reason}
            return Card(campaign=self.campaign, post=post, user=user, **marks)

        return self.play(command, card)

    def answer_by_default(self) -> None:
        """Settle whatever is being asked as its deadline would."""
        while self.state.pending and (question := self.state.pending.question).default:
            self.announce(c.Answer(question.owner, question.default), None)

    def record(self, deed: Deed, outcome: Outcome[Any], by: User | None = None) -> None:
        card, known = deed.card, {uid: sheet.persona for uid, sheet in self.sheets.items()}
        rolls.record(
            card, outcome.events, fight=self.fight.uid, round=deed.round or 1, by=by, known=known
        )
        deed.card = card
        deeds.keep(deed, outcome)
        self.restore(outcome.state)

    def restore(self, state: State[Any]) -> None:
        fight, was, was_decided = self.fight, self.state.pending, self.decided
        self.state = state
        if state.pending is None or not self.pace.round_hours:
            fight.question_deadline = None
        elif was is None or was.question != state.pending.question:
            fight.question_deadline = self.pace.after(timezone.now(), self.pace.question_hours)
        # Initiative can stop at a question; orders posted meanwhile are for the first round.
        if state.fight is not None and max(1, state.fight.round) != fight.round:
            fight.round = max(1, state.fight.round)
            self.restart_clock()
        elif was_decided and not self.decided:  # Nobody was being waited for until now.
            self.restart_clock()

    def wake(self, round: int) -> None:
        """A person has done something for this round."""
        self.fight.lively_round = max(self.fight.lively_round, round)
        if self.fight.paused == Pause.IDLE:
            self.fight.paused = ""
            self.restart_clock()

    def give_time_to_rewrite(self) -> None:
        if self.fight.deadline is not None:
            grace = self.pace.after(timezone.now(), self.pace.question_hours)
            self.fight.deadline = max(self.fight.deadline, grace)

    def restart_clock(self) -> None:
        fight, pace, now = self.fight, self.pace, timezone.now()
        hours = pace.round_hours
        fight.deadline = pace.after(now, hours) if hours else None
        fight.remind_at = pace.after(now, hours * REMINDER_SHARE) if hours else None
        asking = hours and self.state.pending
        fight.question_deadline = pace.after(now, pace.question_hours) if asking else None

    def log(self) -> QuerySet[Deed]:
        return Deed.objects.filter(fight=self.fight.uid)

    def close_offers(self) -> None:
        rolls.close_offers(self.campaign, Card.objects.filter(deed__fight=self.fight.uid))

    def take(self, sheet: Sheet) -> None:
        sheet.fight, sheet.last_deed = self.fight.uid, None
        self.sheets[sheet.persona.uid] = sheet
        self._copied.pop(sheet.persona.uid, None)

    def release(self, actor: Actor[Any]) -> tuple[Sheet, Actor[Any]]:
        """The story time that passed meanwhile is skipped: they only lived the fight's rounds."""
        sheet = self.sheets.pop(actor.id)
        sheet.fight, sheet.synced = "", self.campaign.story_time()
        side = PARTY if actor.player else FOES
        return sheet, replace(actor, gone=False, at=None, rank=(), turn="waiting", side=side)

    def copy_to_sheets(self) -> None:
        """Keep sheet pages live, and hand back the sheets of those who have left."""
        changes = []
        for actor in self.state.actors:
            if (sheet := self.sheets.get(actor.id)) is None:
                continue
            if sheet.persona.hidden and not actor.hidden:
                sheet.persona.hidden = False
                sheet.persona.save(update_fields=["hidden"])
            if self.state.pending is None and (actor.gone or self.state.fight is None):
                changes.append(self.release(actor))
            elif (was := self._copied.get(actor.id)) is None or (
                (was.sheet, was.question, was.time) != (actor.sheet, actor.question, actor.time)
            ):
                changes.append((sheet, actor))
            self._copied[actor.id] = actor
        sheets.store(self.campaign, changes)
