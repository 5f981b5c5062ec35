from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.ids import new_uid
from campaigns.models.campaign import Campaign
from campaigns.models.story import Persona, Post
from campaigns.models.upgrades import Versioned


class Audience(models.TextChoices):
    OPEN = "open", _("Everyone")
    SHARED = "shared", _("The GM and the roller")
    GM = "gm", _("The GM alone")


class Card(Versioned):
    """The events of one command, under a post or, with none, only in sheets' histories."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cards")
    uid = models.CharField(max_length=12, unique=True, default=new_uid, editable=False)
    post = models.ForeignKey(Post, models.RESTRICT, null=True, blank=True, related_name="cards")
    action = models.CharField(max_length=40, blank=True, help_text="The key of its action, if any.")
    events = models.JSONField(default=list)
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.OPEN)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    roller = models.ForeignKey(Persona, models.RESTRICT, null=True, blank=True, related_name="+")
    involves = models.ManyToManyField(Persona, blank=True, related_name="cards")
    created = models.DateTimeField(default=timezone.now)
    automatic = models.BooleanField(default=False)
    amendable = models.BooleanField(default=False, help_text="Its rolls' offers still stand.")
    undone = models.BooleanField(default=False)
    corrected = models.BooleanField(default=False)
    reason = models.CharField(
        max_length=300, blank=True, help_text="Why it was undone or corrected."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.uid


class Roll(Versioned):
    """A row of the roll log. It is only ever marked void: `log/triggers.py` sees to that."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls", db_index=False)
    uid = models.CharField(max_length=12, unique=True, default=new_uid, editable=False)
    card = models.ForeignKey(Card, models.RESTRICT, related_name="rolls")
    persona = models.ForeignKey(Persona, models.RESTRICT, null=True, blank=True, related_name="+")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Whose dice they were: the persona's player then, or whoever rolled.",
    )
    created = models.DateTimeField(default=timezone.now)
    revision = models.BigIntegerField(default=0, help_text="Moves when it is voided or revealed.")
    thrown = models.JSONField(help_text="A rules.events.Roll: faces, target and modifiers.")
    purpose = models.CharField(max_length=40)
    success = models.BooleanField(null=True, blank=True)
    rule = models.CharField(max_length=20, blank=True)
    fight = models.CharField(max_length=12, blank=True)
    round = models.PositiveIntegerField(null=True, blank=True)
    hidden = models.BooleanField(default=False, help_text="The GM's alone, whoever sees its card.")
    automatic = models.BooleanField(default=False)
    imported = models.BooleanField(default=False)
    voided = models.DateTimeField(null=True, blank=True)
    voided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    void_kind = models.CharField(max_length=12, blank=True, help_text="See rolls.VOID_KINDS.")
    void_reason = models.CharField(max_length=300, blank=True)
    superseded_by = models.ForeignKey(
        "self", models.RESTRICT, null=True, blank=True, related_name="+"
    )

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["campaign", "id"]),
            models.Index(fields=["campaign", "revision", "id"]),
            # For the log's list of fights, and its filters by fight and round.
            models.Index(fields=["campaign", "round", "id"]),
            models.Index(fields=["campaign", "fight", "revision", "id"]),
        ]

    def __str__(self) -> str:
        return self.uid
