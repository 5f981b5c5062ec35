from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models.campaign import Campaign
from campaigns.models.dice import Card
from campaigns.models.story import Persona, Scene


class Awaited(models.TextChoices):
    TURN = "turn", _("Your turn")
    QUESTION = "question", _("A choice to make")
    TEST = "test", _("A test to roll")
    APPROVAL = "approval", _("Waiting for your approval")
    RETURNED = "returned", _("Your order came back")
    FIGHT = "fight", _("The fight needs you")


class Wait(models.Model):
    """This user (with none, any GM) is awaited, here, until then. Higher apps write these."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waits")
    source = models.CharField(max_length=40, help_text="Who keeps it up to date: a fight, say.")
    key = models.CharField(max_length=120, help_text="The same for as long as it is the same wait.")
    kind = models.CharField(max_length=12, choices=Awaited)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="waits"
    )
    persona = models.ForeignKey(Persona, models.CASCADE, null=True, blank=True, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, blank=True, related_name="+")
    url = models.CharField(max_length=200)
    since = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.key


class Notice(models.Model):
    """Something that a user is to be told."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notices")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=20)
    card = models.ForeignKey(Card, models.CASCADE, null=True, blank=True, related_name="+")
    url = models.CharField(max_length=200)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.kind
