"""Adds posts to a scene. Everything here runs inside the campaign's write."""

from collections.abc import Iterable

from django.conf import settings
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User, save_fields
from campaigns import rolls
from campaigns.locking import Declined
from campaigns.models import Audience, Card, Persona, Post, Scene
from campaigns.story.signals import post_published
from campaigns.story.text import asides, layout, mentions, prose
from campaigns.story.text.plaintext import plain
from campaigns.visibility import Viewer
from rules import dice
from rules.events import Event, Roll, Who
from rules.values import Value


class Draft(Value, frozen=True):
    """A checked post that is not in the thread yet. An order keeps one until its turn comes."""

    body: str = ""
    """Clean HTML, with any `[private=…]` tags still in it."""
    persona: str = ""
    private: bool = False
    recipients: tuple[str, ...] = ()
    formula: str = ""
    label: str = ""
    audience: str = "open"
    """Of the post's dice and of its action."""
    notes: str = ""
    """Plain text."""


def parse_formula(formula: str) -> dice.Formula:
    limits = (settings.LIMITS[f"formula_{name}"] for name in ("characters", "dice", "sides"))
    parsed = dice.parse(formula, dice.Limits(*limits))
    if not parsed.terms:
        raise dice.DiceError("dice_none")
    return parsed


def speaker(viewer: Viewer, scene: Scene, draft: Draft) -> Persona | None:
    """Who the draft is by (None is the narrator), if the viewer may post it here."""
    if not viewer.plays:
        raise Declined("cannot_post", _("You cannot post in this campaign."))
    if Scene.objects.filter(pk=scene.pk, closed=True).exists():  # Perhaps since it was loaded.
        raise Declined("scene_closed", _("This scene is closed."))
    persona = viewer.personas().filter(uid=draft.persona).first() if draft.persona else None
    if draft.persona and (persona is None or not viewer.controls(persona)):
        raise Declined("not_your_character", _("That is not one of your characters."))
    check_text(viewer, scene, draft)
    if draft.formula:
        parse_formula(draft.formula)
    return persona


def check_text(viewer: Viewer, scene: Scene, draft: Draft) -> None:
    """Decline a draft that is too long, or that would not reach just those it is meant for."""
    layout.check_length(len(plain(draft.body)) + len(draft.notes))
    if asides.TAG.search(draft.notes):
        raise Declined(
            "secret_in_notes",
            _("Notes cannot hold a secret. Put it in the post, or choose recipients."),
        )
    readers = list(viewer.personas().filter(uid__in=draft.recipients)) if draft.recipients else []
    if len(readers) < len(set(draft.recipients)):
        raise Declined("recipient_gone", _("One of the recipients is no longer in the campaign."))
    for aside in asides.split(draft.body)[1]:
        readers += asides.addressees(viewer.campaign, aside)
    if scene.limited and readers:
        present = set(scene.cast.values_list("player", flat=True))
        for reader in readers:
            if reader.player_id and reader.player_id not in present:
                raise Declined(
                    "not_in_scene", _("%(name)s is not in this scene."), name=reader.name
                )


def post_draft(viewer: Viewer, scene: Scene, draft: Draft) -> Post:
    """Check and publish a draft that has no action."""
    persona = speaker(viewer, scene, draft)
    body, secrets = asides.split(draft.body)
    if body or draft.notes or draft.formula:
        return publish(scene, viewer.user, persona, draft)
    if not secrets:
        raise Declined("empty_post", _("Write something, roll dice or choose an action."))
    return publish_asides(scene, viewer.user, persona, secrets)[0]


def publish(scene: Scene, author: User | None, persona: Persona | None, draft: Draft) -> Post:
    """Put a draft in the thread and roll its free dice. The caller has authorised it."""
    campaign = scene.campaign
    formula = parse_formula(draft.formula) if draft.formula else None
    body, secrets = asides.split(draft.body)
    post = _add(scene, author, persona, replace(draft, body=body))
    if formula:
        result = dice.roll(formula, dice.SystemDice())
        roll = Roll("free", "free", result.formula, result.dice, result.total, draft.label)
        who = Who(persona.uid, persona.name) if persona else Who("", str(author or ""))
        card = Card(
            campaign=campaign, post=post, audience=draft.audience, user=author, roller=persona
        )
        rolls.record(card, [Event("free_roll", who, roll=roll)])
    post_published.send(Post, post=post, mentioned=mentions.mentioned(post))
    publish_asides(scene, author, persona, secrets)
    return post


def publish_asides(
    scene: Scene, author: User | None, persona: Persona | None, secrets: Iterable[asides.Aside]
) -> list[Post]:
    posts = []
    for aside in secrets:
        try:
            readers = asides.addressees(scene.campaign, aside)
        except Declined:  # Renamed while an order waited. The GM can pass the secret on.
            readers = []
        draft = Draft(aside.body, private=True, recipients=tuple(each.uid for each in readers))
        posts.append(post := _add(scene, author, persona, draft))
        post_published.send(Post, post=post, mentioned=mentions.mentioned(post))
    return posts


def _add(scene: Scene, author: User | None, persona: Persona | None, draft: Draft) -> Post:
    campaign = scene.campaign
    # With no prose, a post that held only a hidden card would still betray it.
    covering = not draft.body and not draft.notes and draft.audience != Audience.OPEN
    post = Post.objects.create(
        scene=scene,
        author=author,
        persona=persona,
        body=draft.body,
        notes=draft.notes,
        private=draft.private or covering,
        addressed=draft.private,
        revision=campaign.revision,
    )
    if draft.recipients:
        post.recipients.set(campaign.personas.filter(uid__in=draft.recipients))
    if author and prose.pictures_in(post.body) and (viewer := Viewer.of(campaign, author)):
        attach_pictures(viewer, post)
    introduce_speaker(post)
    return post


def attach_pictures(writer: Viewer, post: Post) -> None:
    """Show a post's pictures to its readers. Nobody can pass on one that they may not see."""
    post.pictures.set(list(writer.pictures().filter(uid__in=prose.pictures_in(post.body))))


def introduce_speaker(post: Post) -> None:
    """Reveal a hidden persona that has spoken in public."""
    if post.persona and post.persona.hidden and not post.private:
        save_fields(post.persona, hidden=False)
