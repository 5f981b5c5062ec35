"""Orders whose turn will not come: dropped, and brought back if what dropped them is undone."""

from collections.abc import Collection, Iterable
from typing import Any

from characters.models import Deed
from combat.actions import orders
from combat.fights.live import LiveFight
from combat.models import Lapse, Order, Status, Why
from rules.state import Actor


def clear(live: LiveFight) -> None:
    """Drop the orders of those who are down, or whose turn has gone by."""
    for order in list(live.orders):
        if (why := _why_lapsed(live, order)) is None:
            continue
        live.orders.remove(order)
        lapse = Lapse(fight=live.fight, **order.contents())
        orders.let_go(order, why)
        # An order under way whose turn is over has simply finished.
        finished = lapse.status == Status.RUNNING and why == Why.LOST_TURN
        if not finished and (cause := live.log().values_list("card", flat=True).last()):
            lapse.cause_id, lapse.returned = cause, order if order.pk else None
            lapse.save()


def revive(
    live: LiveFight, rewound: Iterable[Deed], *, replayed: bool, owed: Collection[str] = ()
) -> None:
    """Bring back the orders that these deeds had dropped, where their turn is to come after all.

    Those who are `owed` a turn are taking it now, whichever round they lost it in.
    """
    lapses = live.fight.lapses.filter(cause__in=[deed.card_id for deed in rewound])
    for lapse in lapses.select_related("persona", "author", "returned"):
        order = Order(campaign=live.campaign, fight=live.fight, scene=live.fight.scene)
        for name, value in lapse.contents().items():
            setattr(order, name, value)
        uid = order.persona.uid
        if uid in owed and order.round:
            order.round = max(order.round, live.fight.round)
        if order.status == Status.RUNNING and not replayed:
            lapse.delete()  # What it had done so far is undone.
        elif _why_lapsed(live, order) is None and live.order_of(uid, order.round) is None:
            lapse.delete()
            if lapse.returned:
                orders.drop(lapse.returned)
            orders.keep(order)
            live.orders.append(order)


def _why_lapsed(live: LiveFight, order: Order) -> Why | None:
    actor = live.state.actor(order.persona.uid)
    if actor is None or actor.gone or (order.round and live.game.is_down(actor.sheet)):
        return Why.DOWN
    return Why.LOST_TURN if order.round and _turn_is_over(order, actor, live.fight.round) else None


def _turn_is_over(order: Order, actor: Actor[Any], round: int) -> bool:
    if order.round != round:
        return order.round < round
    return actor.turn != "acting" if order.status == Status.RUNNING else actor.turn == "done"
