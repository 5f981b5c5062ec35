"""What stands between a thread and its composer: the fight, and whatever waits on the reader."""

from dataclasses import dataclass
from typing import Any

from campaigns.models import Scene
from campaigns.story.posting import Draft
from campaigns.visibility import Viewer
from characters import sheets
from combat import asking, moderation, orders
from combat.actions import free_state
from combat.bout import Bout
from combat.models import AskedTest, Order, Status
from combat.picker import describe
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


def panel_context(viewer: Viewer, scene: Scene) -> dict[str, Any]:
    fight = viewer.campaign.fights.filter(scene=scene, ended=None).first()
    tracker = Tracker(viewer, Bout(fight)) if fight else None
    context: dict[str, Any] = {"viewer": viewer, "scene": scene, "tracker": tracker}
    if viewer.plays:
        state = tracker.state if tracker else None
        mine = moderation.visible_orders(viewer).filter(scene=scene, author=viewer.user)
        if viewer.is_gm:
            # The dashboard has the NPCs' orders; here they would bury the composer.
            mine = mine.filter(status=Status.RETURNED)
        context["orders"] = [show_order(viewer, order, state) for order in mine]
        asked = asking.visible_tests(viewer).filter(scene=scene)
        context["tests"] = [show_test(viewer, each) for each in asked]
    return context
