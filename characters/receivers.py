"""What sheets do when something changes in `campaigns`."""

from typing import Any

from django.db.models import Q

from accounts.models import User
from campaigns.models import Campaign, Card, Persona, Scene
from characters import deeds, sheets
from rules import engine
from rules.commands import EndScene


def readdress_waits(campaign: Campaign, **_: Any) -> None:
    for sheet in sheets.sheets_of(campaign).filter(actor__has_key="question"):
        sheets.refresh_waits(sheet)


def dead_among(campaign: Campaign, personas: list[Persona], **_: Any) -> list[str]:
    held = sheets.sheets_of(campaign).filter(persona__in=personas)
    return [s.persona.uid for s in held if campaign.game.replacement(s.load().sheet) is not None]


def end_scene(scene: Scene, user: User | None, **_: Any) -> None:
    """End what lasts "for the rest of the scene", for those who were in it."""
    campaign = scene.campaign
    present = campaign.personas.filter(Q(posts__scene=scene) | Q(cards__post__scene=scene))
    for sheet in sheets.sheets_of(campaign).filter(fight="", persona__in=present):
        # Tried first, so that a sheet with nothing to end gets no line in its history.
        state = sheets.state_of(campaign, [sheet.load()])
        if engine.resolve(state, EndScene(), sheets.DICE).state != state:
            with deeds.playing(sheet) as loose:
                loose.play(EndScene(), Card(campaign=campaign, user=user))
