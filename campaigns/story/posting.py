"""Adds posts to a scene. Everything here runs inside the campaign's write."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import rolls
from campaigns.locking import Declined
from campaigns.models import Audience, Card, Persona, Post, Scene
from campaigns.visibility import Viewer
from rules import dice
from rules.events import Event, Roll, Who
from rules.values import Value


class Draft(Value, frozen=True):
    """A checked post that is not in the thread yet. An order keeps one until its turn comes."""

    body: str = ""
    """Clean HTML."""
    persona: str = ""
    private: bool = False
    recipients: tuple[str, ...] = ()
    formula: str = ""
    label: str = ""
    audience: str = "open"
    """Of the post's dice and of its action."""


def parse_formula(formula: str) -> dice.Formula:
    limits = (settings.LIMITS[f"formula_{name}"] for name in ("characters", "dice", "sides"))
    parsed = dice.parse(formula, dice.Limits(*limits))
    if not parsed.terms:
        raise dice.DiceError("dice_none")
    return parsed


def speaker(viewer: Viewer, scene: Scene, draft: Draft) -> Persona | None:
    """Who the draft is by (None is the narrator), if the viewer may post it here."""
    if not viewer.plays:
        raise Declined(_("You cannot post in this campaign."))
    if scene.closed:
        raise Declined(_("This scene is closed."))
    persona = viewer.personas().filter(uid=draft.persona).first() if draft.persona else None
    if draft.persona and (persona is None or not viewer.controls(persona)):
        raise Declined(_("That is not one of your characters."))
    return persona


def post_draft(viewer: Viewer, scene: Scene, draft: Draft) -> Post:
    """A post with no action."""
    persona = speaker(viewer, scene, draft)
    if not draft.body and not draft.formula:
        raise Declined(_("Write something, roll dice or choose an action."))
    return publish(scene, viewer.user, persona, draft)


def publish(scene: Scene, author: User | None, persona: Persona | None, draft: Draft) -> Post:
    """Put a draft in the thread and roll its free dice. The caller has authorised it."""
    campaign = scene.campaign
    formula = parse_formula(draft.formula) if draft.formula else None
    # With no prose, a post that held only a hidden card would still betray it.
    private = draft.private or (not draft.body and draft.audience != Audience.OPEN)
    post = Post.objects.create(
        scene=scene,
        author=author,
        persona=persona,
        body=draft.body,
        private=private,
        revision=campaign.revision,
    )
    if draft.recipients:
        post.recipients.set(campaign.personas.filter(uid__in=draft.recipients))
    if persona and persona.hidden and not private:
        persona.hidden = False
        persona.save(update_fields=["hidden"])
    if formula:
        result = dice.roll(formula, dice.SystemDice())
        roll = Roll("free", "free", result.formula, result.dice, result.total, draft.label)
        who = Who(persona.uid, persona.name) if persona else Who("", str(author or ""))
        card = Card(
            campaign=campaign, post=post, audience=draft.audience, user=author, roller=persona
        )
        rolls.record(card, [Event("free_roll", who, roll=roll)])
    return post
