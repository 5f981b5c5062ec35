"""Holds a waiting order back while someone who has just rolled decides what to do about it.

The next action closes a roll's offers (Fate). An order that was in already would do that before the
roller had seen the dice.
"""

from datetime import timedelta

from django.utils import timezone

from campaigns.models import Card
from campaigns.visibility import Viewer
from combat.fights.live import LiveFight
from combat.models import Order, Status

LONGEST = timedelta(minutes=10)


def holds_back(live: LiveFight, order: Order) -> bool:
    """Whether an order that is ready has to wait. The first time, this starts the hold."""
    fight, now = live.fight, timezone.now()
    if order is live.fresh or not (order.acts or order.improvised is not None):
        return False  # Its writer is here too; or it passes, which closes no offer.
    if live.undecided is not None:
        card, roller = live.undecided
        if order.status == Status.RUNNING and order.persona.uid == roller:
            return False
        fight.held_card, fight.held_for, fight.held_until = card.uid, roller, now + LONGEST
    return fight.held_until is not None and now < fight.held_until


def card_seen_by(viewer: Viewer, live: LiveFight) -> Card | None:
    """The card that the fight is held for. Whoever cannot see it is not told of the hold."""
    uid = live.fight.held_card
    return viewer.cards().filter(uid=uid).first() if uid else None
