"""Answers, and choices made after a roll. Everything here runs inside the campaign's write."""

from django.utils.translation import gettext as _

from campaigns.locking import Declined
from campaigns.models import Card
from campaigns.visibility import Viewer
from characters import deeds
from characters.models import Deed
from combat.actions.submission import controlled_sheet
from combat.fights import corrections, turns
from combat.fights.live import LiveFight, questions_in
from rules.commands import Answer
from rules.state import Question


def answer(viewer: Viewer, actor_id: str, choice: str, key: str = "") -> None:
    """`key` names the question that was on the page, which may have been answered since."""
    sheet = controlled_sheet(viewer, actor_id)
    command = Answer(actor_id, choice)
    if not sheet.fight:
        _check(sheet.load().question, key)
        deeds.perform(Card(campaign=viewer.campaign, user=viewer.user), command, [actor_id])
        return
    live = LiveFight.of(sheet)
    _check(next((each for each in questions_in(live.state) if each.owner == actor_id), None), key)
    live.announce(command, viewer.user)
    live.wake(live.fight.round)
    turns.carry_on(live)


def _check(question: Question | None, key: str) -> None:
    if question is None or key not in ("", question.key):
        raise Declined("question_gone", _("That question has already been answered."))


def amend(viewer: Viewer, card_uid: str, roll_key: str, offer: str) -> None:
    """Take up one of a roll's offers (Fate): its action is replayed with the same other dice."""
    card = viewer.cards().filter(uid=card_uid).first()
    deed = Deed.objects.filter(card=card).first() if card else None
    if card is None or deed is None:
        raise deeds.too_late()
    deed.card = card
    controlled_sheet(viewer, deeds.check_offer(card, roll_key, offer))
    if not deed.fight:
        deeds.amend(deed, {roll_key: offer}, viewer.user)
        return
    live = LiveFight.of(viewer.campaign.fights.get(uid=deed.fight))
    corrections.replay(live, deed, deeds.with_answers(deed, {roll_key: offer}), viewer.user)
    turns.carry_on(live)
