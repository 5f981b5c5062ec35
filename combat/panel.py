"""What stands between a thread and its composer: the fight, and whatever waits on the reader."""

from dataclasses import dataclass
from typing import Any

from django.db import connection

from campaigns.models import Scene
from campaigns.story.posting import Draft
from campaigns.visibility import Viewer
from characters import sheets
from combat import asking, moderation, orders
from combat.actions import free_state
from combat.bout import Bout
from combat.describing import describe
from combat.models import AskedTest, Order, Status
from combat.tracker import Tracker
from rules.state import State
from rules.values import Text


@dataclass
class ShownOrder:
    order: Order
    acts: list[str]
    draft: Draft
    reason: Text


def show_order(viewer: Viewer, order: Order, state: State[Any] | None) -> ShownOrder:
    state = state or _state_around(viewer, order)
    acts = [describe(viewer, state, act) for act in orders.acts_of(order)]
    return ShownOrder(order, acts, orders.draft_of(order), orders.reason_of(order))


def show_test(viewer: Viewer, asked: AskedTest) -> tuple[AskedTest, str]:
    return asked, describe(viewer, _state_around(viewer, asked), asking.act_of(asked))


def _state_around(viewer: Viewer, row: Order | AskedTest) -> State[Any] | None:
    sheet = sheets.visible(viewer).filter(persona=row.persona).first()
    return free_state(viewer, sheet) if sheet else None


def _anything_waits(scene: Scene) -> tuple[bool, bool]:
    """Orders, and tests. Mostly there are none, and this is cheaper than the ORM's two queries."""
    tables = (model._meta.db_table for model in (Order, AskedTest))
    probes = ", ".join(f"EXISTS (SELECT 1 FROM {table} WHERE scene_id = %s)" for table in tables)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {probes}", [scene.pk, scene.pk])
        has_orders, has_tests = cursor.fetchone()
    return bool(has_orders), bool(has_tests)


def panel_context(viewer: Viewer, scene: Scene, here: Bout | None) -> dict[str, Any]:
    has_orders, has_tests = _anything_waits(scene) if viewer.plays or here else (False, False)
    if here and not has_orders:
        here.orders = []
    tracker = Tracker(viewer, here) if here else None
    context: dict[str, Any] = {"viewer": viewer, "scene": scene, "tracker": tracker}
    if viewer.plays and has_orders:
        state = tracker.state if tracker else None
        mine = moderation.visible_orders(viewer).filter(scene=scene, author=viewer.user)
        if viewer.is_gm:
            # The dashboard has the NPCs' orders; here they would bury the composer.
            mine = mine.filter(status=Status.RETURNED)
        context["orders"] = [show_order(viewer, order, state) for order in mine]
    if viewer.plays and has_tests:
        asked = asking.visible_tests(viewer).filter(scene=scene)
        context["tests"] = [show_test(viewer, each) for each in asked]
    return context
