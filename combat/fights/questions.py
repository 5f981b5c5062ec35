"""Answers, and choices made after a roll. Everything here runs inside the campaign's write."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.locking import Declined
from campaigns.models import Card
from campaigns.visibility import Viewer
from characters import deeds
from characters.models import Deed
from combat.actions.submission import controlled_sheet
from combat.fights import corrections, turns
from combat.fights.live import LiveFight, questions_in
from rules.commands import Answer
from rules.storage import load_command


def answer(viewer: Viewer, actor_id: str, choice: str, key: str = "") -> None:
    """Answer a question. `key` names the one on the page, which may have been answered since."""
    sheet = controlled_sheet(viewer, actor_id)
    command = Answer(actor_id, choice)
    with turns.playing_as(sheet) as here:
        question = next((each for each in questions_in(here.state) if each.owner == actor_id), None)
        if question is None or key not in ("", question.key):
            raise Declined("question_gone", _("That question has already been answered."))
        if isinstance(here, LiveFight):
            here.announce(command, viewer.user)
            here.wake(here.fight.round)
        else:
            here.play(command, Card(campaign=viewer.campaign, user=viewer.user))


def amend(viewer: Viewer, card_uid: str, roll_key: str, offer: str) -> None:
    """Take up one of a roll's offers (Fate): its action is replayed with the same other dice."""
    card = viewer.cards().filter(uid=card_uid).first()
    deed = Deed.objects.filter(card=card).first() if card else None
    if card is None or deed is None:
        raise deeds.too_late()
    deed.card = card
    controlled_sheet(viewer, deeds.check_offer(card, roll_key, offer))
    played = load_command(deed.command)
    command = replace(played, answers=played.answers | {roll_key: offer})
    if deed.fight:
        with turns.playing(viewer.campaign.fights.get(uid=deed.fight)) as live:
            corrections.replay(live, deed, command, viewer.user)
    else:
        deeds.amend(deed, command, viewer.user)
