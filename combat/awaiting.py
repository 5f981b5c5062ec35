"""Who a fight is waiting for."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.ids import address
from campaigns.locking import Declined
from campaigns.models import Awaited, Wait
from campaigns.news import waits
from combat.bout import Bout, questions_in
from combat.models import Pause
from rules.state import Actor


def awaited(bout: Bout) -> list[Actor[Any]]:
    """Everyone with a turn still to come this round and no order for it: any of them can post."""
    return [
        actor
        for actor in bout.state.order
        if actor.turn != "done"
        and not bout.game.is_down(actor.sheet)
        and bout.order_of(actor.id, bout.fight.round) is None
    ]


def _waits(bout: Bout) -> list[Wait]:
    fight, scene = bout.fight, bout.fight.scene
    if fight.ended or fight.paused == Pause.GM:
        return []
    thread = f"{scene.get_absolute_url()}#fight"
    dashboard = address("dashboard", bout.campaign.uid)
    until = None if fight.paused else fight.deadline
    found: dict[str, Wait] = {}
    if bout.state.pending:
        question = questions_in(bout.state)[0]
        persona = bout.persona(question.owner)
        found[question.key] = Wait(
            kind=Awaited.QUESTION,
            user=persona.player,
            persona=persona,
            url=thread,
            until=None if fight.paused else fight.question_deadline,
        )
    if bout.decided or fight.paused:
        found[f"{fight.round}:gm"] = Wait(kind=Awaited.FIGHT, url=dashboard)
    for actor in [] if bout.decided else awaited(bout):
        persona = bout.persona(actor.id)
        if persona.player is None:
            url = address("npc_turns", bout.campaign.uid, fight.uid)
            found[f"{fight.round}:npcs"] = Wait(kind=Awaited.TURN, url=url, until=until)
        else:
            found[f"{fight.round}:{actor.id}"] = Wait(
                kind=Awaited.TURN, user=persona.player, persona=persona, url=thread, until=until
            )
    for key, wait in found.items():
        wait.key, wait.scene = key, scene
    return list(found.values())


def _source(bout: Bout) -> str:
    return f"fight:{bout.fight.uid}"


def rows(bout: Bout) -> list[Wait]:
    return list(Wait.objects.filter(campaign=bout.campaign, source=_source(bout)))


def refresh(bout: Bout) -> None:
    """Also sends the round's one reminder, when its time has come."""
    fight = bout.fight
    waits.set_waits(bout.campaign, _source(bout), _waits(bout))
    if fight.remind_at and fight.remind_at <= timezone.now() and not fight.paused:
        fight.remind_at = None
        if not bout.overdue:
            waits.remind(bout.campaign, (w for w in rows(bout) if w.kind == Awaited.TURN))


def nudge(bout: Bout, actor_id: str) -> None:
    sheet = bout.sheets.get(actor_id)
    theirs = [w for w in rows(bout) if sheet and w.persona_id == sheet.persona_id and w.user_id]
    if not theirs:
        raise Declined(_("The fight is not waiting for that player."))
    waits.remind(bout.campaign, theirs[:1], nudge=True)
