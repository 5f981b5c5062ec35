"""Loads and stores sheets. Whatever writes runs inside the campaign's write."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from msgspec.structs import replace

from campaigns.models import Awaited, Campaign, Wait
from campaigns.news.waits import set_waits
from campaigns.visibility import Viewer
from characters.models import Sheet
from rules import dice, engine
from rules.state import Actor, State
from rules.storage import dump_actor

DICE: dice.Source = dice.SystemDice()

_STORED = ["actor", "fight", "synced", "due", "due_at", "tied", "last_deed"]


def sheets_of(campaign: Campaign) -> QuerySet[Sheet]:
    return campaign.sheets.select_related("persona__player")


def visible(viewer: Viewer) -> QuerySet[Sheet]:
    """Those the viewer knows to exist. `Viewer.knows_sheet` says whose numbers they may see."""
    return sheets_of(viewer.campaign).filter(viewer.persona_rule("persona__"))


def state_of(campaign: Campaign, actors: Iterable[Actor[Any]]) -> State[Any]:
    return engine.new_state(campaign.system, tuple(actors), campaign.options)


def at_time(sheet: Sheet, now: int) -> Actor[Any]:
    """The actor with its clock at story time `now`. What is due by then is not applied."""
    actor = sheet.load()
    return actor if sheet.fight else replace(actor, time=actor.time + max(0, now - sheet.synced))


def store(campaign: Campaign, changes: Iterable[tuple[Sheet, Actor[Any]]]) -> None:
    """Save each actor, as true at its sheet's `synced`, and work out what is next due."""
    sheets = []
    for sheet, actor in changes:
        was_asked = "question" in sheet.actor
        sheet.actor = dump_actor(replace(actor, standing={}, bonuses=()))
        schedule(sheet, actor)
        sheets.append(sheet)
        if was_asked or actor.question:
            refresh_waits(sheet)
    save(sheets)


def schedule(sheet: Sheet, actor: Actor[Any]) -> None:
    campaign = sheet.campaign
    due = None if sheet.fight else campaign.game.due(actor, campaign.options)
    sheet.due = None if due is None else sheet.synced + max(0, due - actor.time)
    sheet.due_at = None if sheet.due is None else campaign.real_time(sheet.due)
    sheet.tied = not sheet.fight and bool(campaign.game.linked(actor.sheet))


def save(sheets: list[Sheet]) -> None:
    # An upsert, because `bulk_update` builds a CASE for each row and column.
    Sheet.objects.bulk_create(
        sheets, update_conflicts=True, update_fields=_STORED, unique_fields=["id"], batch_size=500
    )


def refresh_waits(sheet: Sheet) -> None:
    persona, url = sheet.persona, sheet.get_absolute_url()
    waits = []
    if not sheet.approved:
        waits.append(Wait(key="sheet", kind=Awaited.APPROVAL, persona=persona, url=url))
    if "question" in sheet.actor:
        waits.append(
            Wait(key="asked", kind=Awaited.QUESTION, user=persona.player, persona=persona, url=url)
        )
    set_waits(sheet.campaign, f"sheet:{persona.uid}", waits)
