"""Brings sheets up to the story clock. Everything here runs inside the campaign's write.

What has been applied is recorded in the same transaction as its effect, so a period heals once
however often, and from however many places, this is called.
"""

from collections import defaultdict
from typing import Any

from django.db.models import Q
from msgspec.structs import replace

from campaigns import rolls
from campaigns.models import Audience, Campaign, Card
from campaigns.news.waits import tell_recovery
from characters import sheets
from characters.models import Sheet
from rules import engine
from rules.commands import Elapse
from rules.events import Event, Who
from rules.state import Actor


def catch_up(campaign: Campaign) -> int:
    """Apply whatever is due, and return the story time that it was brought up to."""
    now = campaign.story_time()
    free = sheets.sheets_of(campaign).filter(fight="")
    if not free.filter(due__lte=now).exists():
        return now
    involved = {sheet.persona.uid: sheet for sheet in free.filter(Q(due__lte=now) | Q(tied=True))}
    before = {uid: sheet.load() for uid, sheet in involved.items()}
    carers = {uid for actor in before.values() for uid in campaign.game.linked(actor.sheet)}
    for sheet in free.filter(persona__uid__in=carers - set(involved)):
        involved[sheet.persona.uid], before[sheet.persona.uid] = sheet, sheet.load()

    behind = {uid: max(0, now - sheet.synced) for uid, sheet in involved.items()}
    state = sheets.state_of(campaign, before.values())
    outcome = engine.resolve(state, Elapse(behind=behind), sheets.DICE)

    told = defaultdict(list)
    for event in outcome.events:
        if who := event.target or event.actor:
            told[who.id].append(event)
    changed = [
        a for a in outcome.state.actors if replace(a, time=before[a.id].time) != before[a.id]
    ]
    close_offers([involved[actor.id] for actor in changed])
    news = []
    for actor in outcome.state.actors:
        sheet = involved[actor.id]
        if events := told[actor.id]:
            card = _write_history(sheet, before[actor.id], actor, events)
            if sheet.persona.player:
                news.append((sheet.persona.player, card, sheet.get_absolute_url()))
    for actor in changed:
        involved[actor.id].synced = now
    sheets.store(campaign, ((involved[actor.id], actor) for actor in changed))
    tell_recovery(campaign, news)
    return now


def close_offers(touched: list[Sheet]) -> None:
    """Something new has happened to these sheets, so their last action can no longer change."""
    if deeds := {sheet.last_deed_id for sheet in touched if sheet.last_deed_id}:
        rolls.close_offers(touched[0].campaign, Card.objects.filter(deed__in=deeds))
    for sheet in touched:
        sheet.last_deed = None


def _write_history(sheet: Sheet, was: Actor[Any], actor: Actor[Any], events: list[Event]) -> Card:
    campaign = sheet.campaign
    (old, _), (new, most) = campaign.game.health(was.sheet), campaign.game.health(actor.sheet)
    if len(events) > 1 and new != old:
        terms: dict[str, int | float | str] = {"old": old, "new": new, "most": most}
        events = [Event("time_passed", Who(actor.id, actor.name), terms=terms), *events]
    audience = Audience.OPEN if actor.player else Audience.GM
    card = Card(campaign=campaign, audience=audience, automatic=True)
    rolls.record(card, events)
    return card


def reschedule(campaign: Campaign) -> None:
    """After the clock or the house rules change, so does when things fall due."""
    free = list(sheets.sheets_of(campaign).filter(fight=""))
    for sheet in free:
        sheets.schedule(sheet, sheet.load())
    sheets.save(free)
