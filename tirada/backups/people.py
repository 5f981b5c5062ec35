"""Accounts do not travel in a backup: only their names do.

What someone wrote is restored under a stand-in, an account that bears their name and that nobody
can log in to. An order's author has to be at the table, so the GM holds orders meanwhile.
"""

from typing import Any

from django.contrib.auth.hashers import make_password

from accounts.models import Mail, User
from campaigns.models import Campaign, Role
from combat.actions import orders
from tirada.models import Claim

SUFFIX = " (backup)"
"""No real username can have a space or a bracket."""
LONGEST_NAME = 150 - len(SUFFIX)
MOST_PEOPLE = 1000

PLAYER, GM = "player", "gm"
"""Who wrote an order."""


def name_of(username: str) -> str:
    return username.removesuffix(SUFFIX)[:LONGEST_NAME]


def account_for(name: str, gm: User) -> User:
    if name == name_of(gm.username):
        return gm
    unusable = {"is_active": False, "password": make_password(None), "mail": Mail.NEVER}
    return User.objects.get_or_create(username=name + SUFFIX, defaults=unusable)[0]


def settle_claims(campaign: Campaign, **_: Any) -> None:
    """Give a restored character's posts and orders to the first player who takes it."""
    players = campaign.members.filter(role=Role.PLAYER).values("user")
    claims = Claim.objects.filter(persona__campaign=campaign, persona__player__in=players)
    for claim in claims.select_related("persona__player"):
        persona = claim.persona
        persona.posts.filter(author=claim.stand_in_id).update(
            author=persona.player, by_player=True, revision=campaign.revision
        )
        for order in claim.orders.all():
            order.author = persona.player
            orders.keep(order)
        claim.delete()
