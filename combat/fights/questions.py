"""Answers, and choices made after a roll. Everything here runs inside the campaign's write."""

from django.db.models import Q
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.locking import Declined
from campaigns.models import Card, Persona, Post
from campaigns.story.writing.posting import Draft, publish
from campaigns.visibility import Viewer
from characters import deeds
from characters.models import Deed
from combat.actions.submission import controlled_sheet
from combat.fights import absences, corrections, turns
from combat.fights.live import LiveFight, questions_in
from rules.commands import Answer
from rules.storage import load_command


def answer(
    viewer: Viewer, actor_id: str, choice: str, key: str = "", *, hold: bool = False
) -> None:
    """Answer a question. `key` names the one on the page, which may have been answered since.

    With `hold`, waiting orders leave time to take up the offers on any roll that comes of it.
    """
    absences.came_back(viewer.campaign, viewer.user)
    sheet = controlled_sheet(viewer, actor_id)
    command = Answer(actor_id, choice)
    with turns.playing_as(sheet) as here:
        question = next((each for each in questions_in(here.state) if each.owner == actor_id), None)
        if question is None or key not in ("", question.key):
            raise Declined("question_gone", _("That question has already been answered."))
        if isinstance(here, LiveFight):
            here.watcher = viewer.user if hold else None
            here.announce(command, viewer.user)
            here.wake(here.fight.round)
        else:
            post = _post_about(viewer, sheet.persona)
            here.play(command, Card(campaign=viewer.campaign, post=post, user=viewer.user))


def _post_about(viewer: Viewer, persona: Persona) -> Post | None:
    """A new post with no prose, in the open scene where a character was last seen, if any."""
    scenes = viewer.scenes().filter(closed=False)
    posts = viewer.posts().filter(scene__in=scenes)
    last = posts.filter(Q(persona=persona) | Q(cards__involves=persona)).order_by("pk").last()
    # Not a limited scene that the character has nothing to do with.
    scene = last.scene if last else scenes.filter(Q(limited=False) | Q(cast=persona)).last()
    if scene is None:
        return None
    scene.campaign = viewer.campaign
    return publish(scene, None, None, Draft(private=persona.hidden))


def amend(viewer: Viewer, card_uid: str, roll_key: str, offer: str) -> None:
    """Take up one of a roll's offers (Fate): its action is replayed with the same other dice."""
    card = viewer.cards().filter(uid=card_uid).first()
    deed = Deed.objects.filter(card=card).first() if card else None
    if card is None or deed is None:
        raise deeds.too_late()
    deed.card = card
    controlled_sheet(viewer, deeds.check_offer(card, roll_key, offer))
    absences.came_back(viewer.campaign, viewer.user)
    played = load_command(deed.command)
    command = replace(played, answers=played.answers | {roll_key: offer})
    if deed.fight:
        with turns.playing(viewer.campaign.fights.get(uid=deed.fight)) as live:
            corrections.replay(live, deed, command, viewer.user)
    else:
        deeds.amend(deed, command, viewer.user)


def keep_roll(viewer: Viewer, card_uid: str) -> None:
    """Let the order go ahead that is being held back for a card's rolls."""
    card = viewer.cards().filter(uid=card_uid).first()
    fight = card and viewer.campaign.fights.filter(held_card=card.uid, ended=None).first()
    if not fight:
        raise Declined("not_held", _("The fight is not waiting on that roll."))
    controlled_sheet(viewer, fight.held_for)
    with turns.playing(fight) as live:
        live.end_hold()
