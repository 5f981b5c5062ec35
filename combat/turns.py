"""Moves a fight on for as long as there is an order, or a missed deadline, to play."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from campaigns.story.posting import Draft
from characters.models import WhenLate
from combat import awaiting, fallbacks, orders
from combat.bout import Bout
from combat.models import Fallback, Order, Pause, Status, Why
from rules import autopilot
from rules.commands import Act, Answer, EndTurn
from rules.state import Actor
from rules.storage import dump
from rules.values import Refusal


def carry_on(bout: Bout, fresh: Order | None = None) -> None:
    """The last thing every write to a fight does. `fresh` is an order written just now."""
    while bout.state.fight is not None:
        _clear_lapsed(bout)
        _meet_deadline(bout)
        if bout.fight.paused or not (_answer_late(bout) or _take_a_step(bout, fresh)):
            break
    _save(bout)


def _clear_lapsed(bout: Bout) -> None:
    for order in list(bout.orders):
        actor = bout.state.actor(order.persona.uid)
        if actor is None or actor.gone or (order.round and bout.game.is_down(actor.sheet)):
            why = Why.DOWN
        elif order.round and _turn_is_over(order, actor, bout.fight.round):
            why = Why.LOST_TURN
        else:
            continue
        bout.orders.remove(order)
        orders.let_go(order, why)


def _turn_is_over(order: Order, actor: Actor[Any], round: int) -> bool:
    if order.round != round:
        return order.round < round
    return actor.turn != "acting" if order.status == Status.RUNNING else actor.turn == "done"


def _meet_deadline(bout: Bout) -> None:
    fight = bout.fight
    if fight.paused == Pause.APPROVAL:
        fight.paused = ""
    if fight.paused or not bout.overdue:
        return
    if fight.lively_round < fight.round:
        fight.paused = Pause.IDLE
        return
    acting = {actor.id for actor in bout.state.acting}
    for order in bout.orders:
        if order.status == Status.UNAPPROVED and order.round == fight.round:
            if bout.pace.unapproved_go_through and not order.plea:
                order.status = Status.WAITING
                orders.keep(order)
            elif order.persona.uid in acting:
                fight.paused = Pause.APPROVAL


def _is_away(bout: Bout, actor_id: str) -> bool:
    """Nobody waits for a player who is away, so long as somebody is still playing."""
    player = bout.persona(actor_id).player
    lively = bout.fight.lively_round >= bout.fight.round - 1 and not bout.decided
    return lively and player is not None and player.is_away(timezone.now().date())


def _answer_late(bout: Bout) -> bool:
    question = bout.state.pending.question if bout.state.pending else None
    if question is None or question.default is None:
        return False
    until = bout.fight.question_deadline
    if not ((until and until <= timezone.now()) or _is_away(bout, question.owner)):
        return False
    bout.announce(Answer(question.owner, question.default), None, automatic=True)
    return True


def _take_a_step(bout: Bout, fresh: Order | None) -> bool:
    if bout.state.pending:
        return False
    # In a group, those who posted go first, in the order they did.
    acting = {actor.id: actor for actor in bout.state.acting}
    due = [o for o in bout.orders if o.round == bout.fight.round and o.persona.uid in acting]
    ready = next((order for order in due if order.status == Status.RUNNING), None)
    ready = ready or next((order for order in due if order.status == Status.WAITING), None)
    if ready is None:
        covered = {order.persona.uid for order in due}
        late = (a for a in acting.values() if a.id not in covered and _is_late(bout, a))
        if (actor := next(late, None)) is None:
            return False
        ready = _stand_in(bout, actor)
    _play_next(bout, ready, as_written=ready is fresh)
    return True


def _is_late(bout: Bout, actor: Actor[Any]) -> bool:
    if bout.overdue and (actor.player or bout.pace.npcs_automatic):
        return True
    return _is_away(bout, actor.id)


def _stand_in(bout: Bout, actor: Actor[Any]) -> Order:
    sheet = bout.sheets[actor.id]
    order = Order(
        campaign=bout.campaign,
        fight=bout.fight,
        scene=bout.fight.scene,
        persona=sheet.persona,
        round=bout.fight.round,
        draft=dump(Draft(persona=actor.id)),
        improvised=0 if sheet.when_late == WhenLate.AUTOPILOT else None,
    )
    bout.orders.append(order)
    return order


def _play_next(bout: Bout, order: Order, *, as_written: bool) -> None:
    """One action of an order, or the end of its turn."""
    order.campaign, order.scene = bout.campaign, bout.fight.scene
    starting = order.status == Status.WAITING
    stale = starting and not as_written
    stale = stale and any(fallbacks.target_is_gone(bout.state, a) for a in orders.acts_of(order))
    act, refusal = _choose(bout, order, as_written=as_written and starting)
    if act is None and refusal and (starting or order.fallback == Fallback.ASK):
        bout.orders.remove(order)
        orders.send_back(order, Why.ILLEGAL, refusal.phrase)
        if not as_written:  # Or bouncing orders on purpose would put the deadline off for ever.
            bout.give_time_to_rewrite()
        return
    order.acts, order.status = order.acts[1:], Status.RUNNING
    actor = bout.state.actor(order.persona.uid)
    unseen = act is None and actor is not None and actor.hidden and not orders.has_prose(order)
    if starting and not unseen:
        _publish(order, truthful=refusal is None and not stale)
    if act is not None:
        bout.play(act, lambda _: orders.card_for(order))
        after = bout.state.actor(act.actor)
        if actor and after and actor.resumes and not after.resumes:
            # That was the end of an extra turn; their own is not this order's to end.
            bout.orders.remove(order)
            orders.drop(order)
        return
    bout.orders.remove(order)
    orders.drop(order)
    if unseen:
        bout.announce(EndTurn(order.persona.uid), order.author, automatic=order.author is None)
    elif not order.keep_turn:
        bout.play(EndTurn(order.persona.uid), lambda _: orders.card_for(order))


def _choose(bout: Bout, order: Order, *, as_written: bool) -> tuple[Act | None, Refusal | None]:
    act, refusal = None, None
    if order.acts and order.improvised is None:
        written = orders.acts_of(order)[0]
        act, refusal = fallbacks.rescue(bout.state, written, order.fallback, as_written=as_written)
        if act is not None or order.fallback != Fallback.AUTOPILOT:
            return act, refusal
        order.improvised = 0
    if order.improvised is not None and order.improvised < autopilot.MOST_ACTS_A_TURN:
        order.improvised += 1
        act = autopilot.suggest(bout.state, order.persona.uid)
    return act, refusal


def _publish(order: Order, *, truthful: bool) -> None:
    draft = orders.draft_of(order)
    if not truthful and orders.has_prose(order):
        prose = Order(
            campaign=order.campaign,
            scene=order.scene,
            persona=order.persona,
            author=order.author,
            draft=order.draft,
        )
        orders.send_back(prose, Why.FELL_BACK)
        draft = orders.without_prose(draft)
    orders.open_post(order, draft)


def _save(bout: Bout) -> None:
    fight, now = bout.fight, timezone.now()
    if bout.state.fight is None:
        fight.ended, fight.paused = now, ""
        for order in bout.orders:
            orders.let_go(order, Why.FIGHT_OVER)
        bout.orders.clear()
        bout.close_offers()
    for order in bout.orders:
        if order.pk is None or order.status == Status.RUNNING:
            order.save()
    bout.copy_to_sheets()
    awaiting.refresh(bout)
    # Undo reaches back to the last round, and not into a fight that has ended.
    reach = fight.round + 1 if fight.ended else fight.round - 1
    if fight.ended or fight.round != bout.loaded_round:
        bout.log().filter(round__lt=reach, before__isnull=False).update(before=None, after=None)
    times: list[datetime | None] = [fight.question_deadline]
    if not bout.decided:
        times += [fight.remind_at, fight.deadline]
    coming = [] if fight.ended or fight.paused else [at for at in times if at and at > now]
    fight.state, fight.due_at = dump(bout.state), min(coming, default=None)
    fight.save()
