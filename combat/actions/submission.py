"""A post with an action, from any door. Everything here runs inside the campaign's write."""

from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from campaigns.locking import Declined
from campaigns.models import Post, Scene
from campaigns.story.writing.posting import Draft, publish, speaker
from campaigns.visibility import Viewer
from characters import deeds, recovery, sheets
from characters.models import Sheet
from combat.actions import orders
from combat.fights import turns
from combat.fights.live import LiveFight
from combat.models import Fallback, Order, Pace, Pause, Status
from rules import autopilot, engine, views
from rules.commands import Act
from rules.fields import Field, clean
from rules.state import State
from rules.storage import dump
from rules.values import Refusal

MOST_ACTS = 4
MODIFIER = (
    Field(
        "modifier",
        "int",
        low=-engine.MOST_MODIFIER,
        high=engine.MOST_MODIFIER,
        label="own_modifier",
        advanced=True,
    ),
    Field("label", "text", high=80, label="own_modifier_label", advanced=True),
)
"""What any action can carry besides its own arguments."""


@dataclass
class Intent:
    """What a character is to do. With no acts it passes the turn or, as a plea, is free-form."""

    actor: str
    acts: list[Act] = field(default_factory=list)
    keep_turn: bool = False
    fallback: str = Fallback.AUTOPILOT
    may_wait: bool = True
    """Out of turn it becomes a waiting order, rather than a refusal."""
    unchecked: bool = False
    """Let it wait although it is not legal yet: things may change before its turn."""
    author: User | None = None
    """Whose words they stay, when the GM edits a player's order."""
    plea: bool = False
    """Send it to the GM whatever the rules say. From the GM, overrule them."""


def seen_by(viewer: Viewer, state: State[Any]) -> State[Any]:
    return state if viewer.is_gm else views.view(state, npc_numbers=viewer.knows_npcs)


def neighbours(viewer: Viewer) -> list[Sheet]:
    """Those outside any fight: the party first, then the newest NPCs."""
    free = sheets.visible(viewer).filter(fight="").order_by("persona__npc", "-pk")
    without_players = free.select_related(None).select_related("persona")
    return list(without_players[: settings.LIMITS["combatants"]])


def free_state(viewer: Viewer, first: Sheet, others: list[Sheet] | None = None) -> State[Any]:
    """A character outside a fight, among those that they could act on."""
    around = (first, *(each for each in others or neighbours(viewer) if each.pk != first.pk))
    now = viewer.campaign.story_time()
    actors = (sheets.at_time(sheet, now) for sheet in around)
    return seen_by(viewer, sheets.state_of(viewer.campaign, actors))


def controlled_sheet(viewer: Viewer, actor_id: str) -> Sheet:
    sheet = sheets.visible(viewer).filter(persona__uid=actor_id.replace("\0", "")).first()
    if sheet is None or not viewer.controls(sheet.persona):
        raise Declined("not_your_character", _("That is not one of your characters."))
    return sheet


def submit(
    viewer: Viewer, scene: Scene, draft: Draft, intent: Intent, here: LiveFight | None = None
) -> Post | Order:
    """The post, if it was played at once; the order, if it has to wait.

    `here` is the scene's fight, if this write has loaded it already.
    """
    speaker(viewer, scene, draft)
    sheet = here.sheets.get(intent.actor) if here else None
    if sheet is None or not viewer.controls(sheet.persona):
        here, sheet = None, controlled_sheet(viewer, intent.actor)
    if not sheet.approved and not viewer.is_gm:
        raise Declined("sheet_unapproved", _("The GM has not approved this sheet yet."))
    if sheet.fight:
        live = here or LiveFight.of(sheet)
        if live.fight.scene_id != scene.pk:
            raise Declined(
                "fighting_elsewhere", _("This character is in a fight in another scene.")
            )
        order = place(viewer, live, draft, intent)
        turns.carry_on(live, order)
    else:
        order = _order(viewer, scene, sheet, draft, intent, Pace.of(viewer.campaign))
        if len(intent.acts) != 1 and (intent.acts or not intent.plea):
            raise Refusal("only_in_a_fight")
        if order.status == Status.UNAPPROVED:
            recovery.catch_up(viewer.campaign)
            sheet.refresh_from_db(fields=["actor", "synced"])
            _check(free_state(viewer, sheet), order, intent)
            orders.keep(order)
        else:
            play_at_once(order, None)
    return order.post or order


def place(viewer: Viewer, live: LiveFight, draft: Draft, intent: Intent) -> Order:
    """Add an order to a fight. The caller then carries the fight on."""
    fight, actor = live.fight, live.state.actor(intent.actor)
    if actor is None or actor.id not in live.sheets:
        raise Refusal("no_such_character")
    order = _order(viewer, fight.scene, live.sheets[actor.id], draft, intent, live.pace)
    order.fight = fight
    state = seen_by(viewer, live.state)
    if any(live.game.actions[act.action].when == "turn" for act in intent.acts) or not intent.acts:
        order.round = live.next_round_of(actor)
        if live.game.is_down(actor.sheet):
            raise Declined("character_down", _("%(name)s is out of the fight."), name=actor.name)
        if live.order_of(actor.id, order.round):
            raise Declined(
                "has_order", _("There is an order for that turn already. Edit it, or withdraw it.")
            )
        if not intent.may_wait:
            _require_turn(live, actor.id)
        state = views.as_if_their_turn(state, actor.id)
    elif len(intent.acts) > 1:  # Refusing the second would throw away the dice of the first.
        raise Declined("too_many_actions", _("An order can hold at most %(n)s actions."), n=1)
    elif fight.paused == Pause.GM and not viewer.is_gm:
        raise Declined("paused", str(Pause.GM.label))
    _check(state, order, intent)

    live.wake(order.round or fight.round)
    for returned in live.returned_to(order.persona):
        if not orders.has_prose(returned):
            orders.drop(returned)
    if order.status == Status.UNAPPROVED:
        orders.keep(order)
    if order.round or order.status == Status.UNAPPROVED:
        live.orders.append(order)
    else:
        play_at_once(order, live)
    return order


def _require_turn(live: LiveFight, actor_id: str) -> None:
    if live.fight.paused in (Pause.GM, Pause.APPROVAL):
        raise Declined("paused", live.fight.get_paused_display())
    if live.state.pending:
        raise Refusal("question_open")
    if all(actor.id != actor_id for actor in live.state.acting):
        raise Refusal("not_your_turn")


def _order(
    viewer: Viewer, scene: Scene, sheet: Sheet, draft: Draft, intent: Intent, pace: Pace
) -> Order:
    if len(intent.acts) > MOST_ACTS:
        raise Declined(
            "too_many_actions", _("An order can hold at most %(n)s actions."), n=MOST_ACTS
        )
    if intent.plea and not intent.acts and not draft.body:
        raise Declined("empty_post", _("Describe what you want to do."))
    acts = []
    for act in intent.acts:
        action = engine.action_of(viewer.campaign.game, act.action)
        if action.when == "gm" and not viewer.is_gm:
            raise Refusal("gm_only")
        if action.when == "reaction":
            raise Refusal("nothing_to_react_to")
        clean(action.fields, act.args)
        clean(MODIFIER, {"modifier": act.modifier, "label": act.label})
        # Built anew, so that nothing a player sends can carry the GM's leave or ready answers.
        own = Act(intent.actor, act.action, act.args, act.modifier, act.label)
        acts.append(replace(own, leave=viewer.is_gm, overrule=viewer.is_gm and intent.plea))
    held = not viewer.is_gm and (intent.plea or (pace.moderated and bool(acts)))
    return Order(
        campaign=viewer.campaign,
        scene=scene,
        persona=sheet.persona,
        author=intent.author or viewer.user,
        status=Status.UNAPPROVED if held else Status.WAITING,
        draft=dump(draft),
        acts=dump(acts),
        fallback=intent.fallback,
        keep_turn=intent.keep_turn,
        plea=intent.plea and held,
    )


def _check(state: State[Any], order: Order, intent: Intent) -> None:
    """Refuse now, while its author is here, what could not be played as things stand."""
    if intent.unchecked and order.round:
        return
    ahead: State[Any] | None = state
    acts = orders.acts_of(order)
    for number, act in enumerate(acts, start=1):
        if ahead is None:
            return
        act = replace(
            act, leave=act.leave or (order.status == Status.UNAPPROVED and not order.plea)
        )
        if refusal := views.refusal_of(ahead, act):
            if not order.plea:
                raise refusal
            order.reason = dump(refusal.phrase)  # For the GM to see what they would overrule.
            return
        ahead = autopilot.imagine(ahead, act) if number < len(acts) else None


def play_at_once(order: Order, live: LiveFight | None) -> None:
    """For what needs no turn: anything outside a fight, and free actions in one."""
    draft = orders.draft_of(order)
    actor = live.state.actor(order.persona.uid) if live else None
    if draft.persona:
        orders.open_post(order, draft)
    else:
        # The narrator's hand on someone unseen: an empty post would give them away.
        unseen = (actor.hidden if actor else order.persona.hidden) and not draft.body
        draft = replace(draft, private=draft.private or unseen)
        order.post = publish(order.scene, order.author, None, draft)
    for act in orders.acts_of(order):
        if live:
            live.play(act, lambda _: orders.card_for(order))
        else:
            involved = [act.actor, *deeds.named_in(order.campaign, act)]
            deeds.perform(orders.card_for(order), act, involved)
    orders.drop(order)
