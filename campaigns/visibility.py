"""The one visibility rule. Whatever leaves the site, by any door, is fetched through a `Viewer`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from campaigns.models import Audience, Campaign, Card, Member, Persona, Post, Role, Roll, Scene
from rules import events as engine_events
from rules.events import Event


@dataclass
class Viewer:
    """Someone who may read a campaign. With no role, a visitor to a public one."""

    campaign: Campaign
    user: User | None
    role: str = ""

    @classmethod
    def of(cls, campaign: Campaign, user: User | AnonymousUser | None) -> "Viewer | None":
        person = user if isinstance(user, User) else None
        member = person and Member.objects.filter(campaign=campaign, user=person).first()
        if member:
            return cls(campaign, person, member.role)
        return cls(campaign, person) if campaign.public else None

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def plays(self) -> bool:
        """May write in the story."""
        return self.role in (Role.GM, Role.PLAYER) and not self.campaign.archived

    @property
    def knows_npcs(self) -> bool:
        return self.is_gm or self.campaign.npc_numbers

    @cached_property
    def own_personas(self) -> list[Persona]:
        if self.user is None or self.role not in (Role.GM, Role.PLAYER):
            return []
        return list(self.campaign.personas.filter(player=self.user))

    def controls(self, persona: Persona) -> bool:
        return self.plays and (self.is_gm or persona in self.own_personas)

    def knows_sheet(self, persona: Persona) -> bool:
        return not persona.npc or self.knows_npcs

    def personas(self) -> QuerySet[Persona]:
        personas = self.campaign.personas.all()
        return personas if self.is_gm else personas.filter(hidden=False)

    def scenes(self) -> QuerySet[Scene]:
        scenes = self.campaign.scenes.all()
        return scenes if self.is_gm else scenes.filter(self._scene_rule(""))

    def posts(self) -> QuerySet[Post]:
        posts = Post.objects.filter(scene__campaign=self.campaign)
        return (
            posts if self.is_gm else posts.filter(self._scene_rule("scene__"), self._post_rule(""))
        )

    def cards(self) -> QuerySet[Card]:
        cards = self.campaign.cards.all()
        return cards if self.is_gm else cards.filter(self._card_rule(""))

    def rolls(self) -> QuerySet[Roll]:
        rolls = self.campaign.rolls.all()
        return rolls if self.is_gm else rolls.filter(self._card_rule("card__"), hidden=False)

    def events(self, events: Iterable[Event]) -> list[Event]:
        """The events of a visible card, less what is hidden and what gives away an NPC."""
        if self.is_gm:
            return list(events)
        shown = (event for event in events if not event.hidden)
        return [event if self.knows_npcs else engine_events.veil_event(event) for event in shown]

    def thrown(self, roll: engine_events.Roll) -> engine_events.Roll:
        """A visible roll, less what gives away an NPC."""
        return roll if self.knows_npcs else engine_events.veil_roll(roll)

    def _scene_rule(self, at: str) -> Q:
        rule = Q(**{f"{at}limited": False})
        if self.own_personas:
            cast = Scene.cast.through.objects.filter(persona__in=self.own_personas)
            rule |= Q(Exists(cast.filter(scene=OuterRef(f"{at}pk"))))
        return rule

    def _post_rule(self, at: str) -> Q:
        rule = Q(**{f"{at}private": False})
        if self.role:
            rule |= Q(**{f"{at}author": self.user})
        if self.own_personas:
            to = Post.recipients.through.objects.filter(persona__in=self.own_personas)
            rule |= Q(Exists(to.filter(post=OuterRef(f"{at}pk"))))
        return rule

    def _card_rule(self, at: str) -> Q:
        audience = Q(**{f"{at}audience": Audience.OPEN})
        if self.role:
            mine = Q(**{f"{at}user": self.user}) | Q(**{f"{at}roller__in": self.own_personas})
            audience |= Q(**{f"{at}audience": Audience.SHARED}) & mine
        in_post = self._scene_rule(f"{at}post__scene__") & self._post_rule(f"{at}post__")
        return audience & (Q(**{f"{at}post__isnull": True}) | in_post)
