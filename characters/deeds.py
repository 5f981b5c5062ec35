"""Plays commands outside a fight. Everything here runs inside the campaign's write."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from campaigns import rolls
from campaigns.locking import Declined
from campaigns.models import Campaign, Card
from characters import recovery, sheets
from characters.models import Deed, Sheet
from rules import engine
from rules.commands import Act, Command
from rules.engine import Outcome
from rules.storage import dump, load_command, load_state
from rules.values import Refusal


def named_in(campaign: Campaign, act: Act) -> list[str]:
    """The characters that an action's arguments name."""
    named: list[Any] = []
    for field in engine.action_of(campaign.game, act.action).fields:
        value = act.args.get(field.key)
        if field.kind in ("actor", "actors") and value:
            named += value if isinstance(value, list | tuple) else [value]
    return [uid for uid in named if isinstance(uid, str) and uid.isalnum()]


def perform(card: Card, command: Command, involved: Iterable[str]) -> Deed:
    """Play a command on the sheets of the `involved` personas, and tell it on the unsaved card."""
    campaign = card.campaign
    now = recovery.catch_up(campaign)
    free = sheets.sheets_of(campaign).filter(fight="")
    rows = list(free.filter(persona__uid__in=involved))
    tied = {uid for row in rows if row.tied for uid in campaign.game.linked(row.load().sheet)}
    if tied := tied - {row.persona.uid for row in rows}:
        rows += free.filter(persona__uid__in=tied)
    before = sheets.state_of(campaign, (sheets.at_time(sheet, now) for sheet in rows))
    outcome = engine.resolve(before, command, sheets.DICE)
    recovery.close_offers(rows)
    label(card, outcome)
    rolls.record(card, outcome.events)
    deed = Deed(card=card, before=dump(before))
    keep(deed, outcome)
    for sheet in rows:
        sheet.synced, sheet.last_deed = now, deed
    _store(campaign, rows, outcome)
    return deed


def amend(deed: Deed, answers: dict[str, str], by: User | None) -> None:
    """Replay the latest action to touch its characters, with a choice made after the roll."""
    card = deed.card
    campaign = card.campaign
    recovery.catch_up(campaign)
    before = load_state(deed.before) if deed.before else None
    rows = list(sheets.sheets_of(campaign).filter(last_deed=deed))
    if before is None or len(rows) != len(before.actors):
        raise too_late()
    outcome = engine.resolve(before, with_answers(deed, answers), sheets.DICE, faces_of(deed))
    label(card, outcome)
    rolls.record(card, outcome.events, by=by)
    keep(deed, outcome)
    _store(campaign, rows, outcome)


def too_late() -> Declined:
    return Declined("too_late", _("Too late: something else has happened since that roll."))


def check_offer(card: Card, roll_key: str, offer: str) -> str:
    """The id of whoever may take up an offer on one of the card's rolls."""
    if not card.amendable:
        raise too_late()
    events = rolls.events_of(card)
    replaced = {event.roll.replaces for event in events if event.roll}
    for event in events:
        roll = event.roll
        if roll and roll.key == roll_key and offer in roll.offers:
            if roll.key in replaced:
                raise too_late()
            return event.roller
    raise Refusal("no_such_answer")


def with_answers(deed: Deed, answers: dict[str, str]) -> Command:
    command = load_command(deed.command)
    return replace(command, answers=command.answers | answers)


def faces_of(deed: Deed) -> dict[str, tuple[int, ...]]:
    return {key: tuple(faces) for key, faces in deed.faces.items()}


def label(card: Card, outcome: Outcome[Any]) -> None:
    """Name the action, where dice alone would not tell it, and note whether Fate can change it."""
    command, rolled = outcome.command, any(event.roll for event in outcome.events)
    card.action = command.action if isinstance(command, Act) and rolled else ""
    card.amendable = any(event.roll and event.roll.offers for event in outcome.events)


def keep(deed: Deed, outcome: Outcome[Any]) -> None:
    deed.command, deed.faces = dump(outcome.command), dump(outcome.faces)
    deed.after = dump(outcome.state)
    deed.save()


def _store(campaign: Campaign, rows: list[Sheet], outcome: Outcome[Any]) -> None:
    actors = {actor.id: actor for actor in outcome.state.actors}
    sheets.store(campaign, ((sheet, actors[sheet.persona.uid]) for sheet in rows))
