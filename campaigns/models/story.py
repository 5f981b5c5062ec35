from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.ids import new_uid
from campaigns.models.campaign import Campaign


class Persona(models.Model):
    """Who a post is by or to. Its `uid` is local to the campaign, and is the engine's actor id."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="personas")
    uid = models.CharField(max_length=12, default=new_uid, editable=False)
    name = models.CharField(max_length=80)
    npc = models.BooleanField(default=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="personas"
    )
    hidden = models.BooleanField(default=False, help_text="Players do not know that it exists.")
    description = models.TextField(blank=True)

    class Meta:
        ordering = ["npc", "name", "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="one_persona_uid")]

    def __str__(self) -> str:
        return self.name


class Scene(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    uid = models.CharField(max_length=12, unique=True, default=new_uid, editable=False)
    title = models.CharField(max_length=160)
    created = models.DateTimeField(default=timezone.now)
    closed = models.BooleanField(default=False)
    limited = models.BooleanField(default=False, help_text="Only the GM and its cast see it.")
    cast = models.ManyToManyField(Persona, blank=True, related_name="scenes")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.uid])


class Post(models.Model):
    """With no persona it is the narrator's; with no body either, it only holds cards."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="posts")
    uid = models.CharField(max_length=12, unique=True, default=new_uid, editable=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="posts"
    )
    persona = models.ForeignKey(
        Persona, models.RESTRICT, null=True, blank=True, related_name="posts"
    )
    body = models.TextField(blank=True, help_text="Clean HTML.")
    private = models.BooleanField(default=False, help_text="For the GM, author and recipients.")
    recipients = models.ManyToManyField(Persona, blank=True, related_name="received")
    created = models.DateTimeField(default=timezone.now)
    revision = models.BigIntegerField(default=0, help_text="Moves when it or its cards change.")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["scene", "revision"])]

    def __str__(self) -> str:
        return self.uid

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.uid])
