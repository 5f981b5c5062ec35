"""Counts the deadlines that players miss, and tells them what was done in their place."""

from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, Persona
from campaigns.news import rulings
from combat.fights.live import LiveFight
from combat.models import MOST_MISSED, Absence


def is_away(live: LiveFight, player: User) -> bool:
    """Whether a player has marked today as away, or has missed too many deadlines running."""
    return player.is_away(timezone.now().date()) or player.pk in live.absent


def stood_in(live: LiveFight, persona: Persona) -> None:
    """Tell a player that a turn of theirs was automatic and, if they were due, count the miss."""
    if (player := persona.player) is None:
        return
    rulings.tell_automatic(live.fight.scene, persona, rulings.AUTOMATIC)
    if is_away(live, player):
        return
    # Two characters of one player miss the same deadline.
    deadline = f"{live.fight.uid}:{live.fight.round}"
    absence, _new = Absence.objects.get_or_create(campaign=live.campaign, user=player)
    if absence.last != deadline:
        absence.missed, absence.last = absence.missed + 1, deadline
        absence.save()
    if absence.missed >= MOST_MISSED:
        live.absent.add(player.pk)
        rulings.tell_away(live.fight.scene, player)


def came_back(campaign: Campaign, user: User | None, live: LiveFight | None = None) -> None:
    """Forget the deadlines that someone missed, as they have just acted."""
    if user and Absence.objects.filter(campaign=campaign, user=user).delete()[0]:
        rulings.take_back_away(campaign, user)
        if live:
            live.absent.discard(user.pk)
