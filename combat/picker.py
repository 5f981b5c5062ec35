"""The part of a form in which a character's actions are chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns import cards
from campaigns.locking import Declined
from campaigns.visibility import Viewer
from campaigns.words import Words
from characters.forms import FieldsForm
from combat.actions import MODIFIER, MOST_ACTS
from rules import autopilot, views
from rules.commands import Act
from rules.game import Action, Game
from rules.play import Odds, Play
from rules.state import Choice, State
from rules.values import Refusal

PASS, FREE_FORM = "end_turn", "free_form"


@dataclass
class Slot:
    """One action of the turn: what could go in it, and what has."""

    name: str
    left: str
    legal: list[tuple[str, list[tuple[str, str]]]]
    """Headings, each with its (key, title) pairs."""
    illegal: list[tuple[str, str, str]]
    chosen: str = ""
    action: Action | None = None
    form: FieldsForm | None = None
    act: Act | None = None
    odds: Odds | None = None
    sums: list[cards.Sum] = field(default_factory=list)
    warning: str = ""

    @property
    def forced(self) -> bool:
        return any(key == self.chosen for key, _title, _why in self.illegal)

    @property
    def percent(self) -> float | None:
        return (
            None if not self.odds or self.odds.chance is None else round(self.odds.chance * 100, 1)
        )


class Picker:
    def __init__(
        self,
        viewer: Viewer,
        state: State[Any],
        actor_id: str,
        data: QueryDict,
        *,
        prefix: str = "a",
        given: Sequence[Act] = (),
        by_hand: bool = False,
        most: int = MOST_ACTS,
    ) -> None:
        """`state` is the viewer's view. `given` fills what `data` does not speak of."""
        self.viewer, self.actor_id, self.prefix, self.by_hand = viewer, actor_id, prefix, by_hand
        self.game: Game[Any] = viewer.campaign.game
        self.words: Words = viewer.campaign.words
        self.now = state
        self.slots: list[Slot] = []
        self.turn_goes_on = False
        ahead: State[Any] | None = state
        if state.fight and not by_hand:
            ahead = views.as_if_their_turn(state, actor_id)
        while ahead is not None and len(self.slots) < most:
            index = len(self.slots)
            slot = self._slot(ahead, data, given[index] if index < len(given) else None)
            self.slots.append(slot)
            if not (slot.act and slot.action and slot.action.when == "turn" and state.fight):
                break
            ahead = autopilot.imagine(ahead, slot.act)
            self.turn_goes_on = ahead is not None

    def _slot(self, state: State[Any], data: QueryDict, given: Act | None) -> Slot:
        first, actions, words = not self.slots, self.game.actions, self.words
        gm = self.viewer.is_gm
        offers = {
            action.key: views.offer(self._state_for(action, state), self.actor_id, action, gm=gm)
            for action in views.actions_here(state, gm=gm)
            if (action.when == "gm") == self.by_hand
        }
        play = Play(self.game, state)
        me = play.find(None, self.actor_id)
        name = f"{self.prefix}-{len(self.slots)}"
        slot = Slot(
            name,
            words.say(self.game.turn_left(me.actor)) if state.fight and not self.by_hand else "",
            self._grouped([actions[key] for key, offer in offers.items() if not offer.refusal]),
            [
                (key, words.get(f"action.{key}"), words.say(offer.refusal))
                for key, offer in offers.items()
                if offer.refusal
            ],
        )
        if first and not self.by_hand:
            extra = [(PASS, _("End my turn"))] if state.fight else []
            if not self.viewer.is_gm:
                extra.append((FREE_FORM, _("Something else: I describe it, the GM decides")))
            slot.legal += [(_("Not in the list"), extra)] if extra else []

        forced = data.get("refresh", "").removeprefix(f"{name}:")
        slot.chosen = forced if forced in offers else data.get(name, given.action if given else "")
        if slot.chosen in actions and (slot.chosen in offers or name in data):
            slot.action = action = actions[slot.chosen]
            initial = offers[action.key].args if action.key in offers else {}
            if given and given.action == action.key:
                initial = initial | given.args
                initial |= {"modifier": given.modifier or None, "label": given.label}
            prefix = f"{name}-{action.key}"
            slot.form = FieldsForm(
                (*action.fields, *MODIFIER),
                words,
                data if f"{prefix}-shown" in data else None,
                initial=initial,
                prefix=prefix,
                options=lambda spec: views.options_of(play, me, spec),
            )
            self._judge(slot, self._state_for(action, state), initial)
        return slot

    def _state_for(self, action: Action, on_their_turn: State[Any]) -> State[Any]:
        """What needs no turn is played at once, so it is judged as things are now."""
        return on_their_turn if self.slots or action.when == "turn" else self.now

    def _grouped(self, actions: list[Action]) -> list[tuple[str, list[tuple[str, str]]]]:
        order = list(dict.fromkeys(action.group for action in actions))
        actions = sorted(actions, key=lambda action: order.index(action.group))
        return [
            (self.words.get(f"group.{group}"), [(each.key, self._title(each)) for each in members])
            for group, members in groupby(actions, lambda action: action.group)
        ]

    def _title(self, action: Action) -> str:
        title, cost = self.words.get(f"action.{action.key}"), self.words.get(f"cost.{action.cost}")
        return f"{title} ({cost})" if cost else title

    def _judge(self, slot: Slot, state: State[Any], initial: dict[str, Any]) -> None:
        if slot.form is None or (slot.form.is_bound and not slot.form.is_valid()):
            return
        args = slot.form.values() if slot.form.is_bound else dict(initial)
        modifier, label = args.pop("modifier", 0) or 0, args.pop("label", "")
        slot.act = Act(self.actor_id, slot.chosen, args, modifier, label, leave=self.viewer.is_gm)
        try:
            slot.odds = views.preview(state, slot.act)
        except Refusal as refusal:
            slot.warning = self.words.say(refusal)
        if slot.odds:
            slot.sums = cards.sums(self.words, slot.odds.figures)

    @property
    def chosen(self) -> str:
        return self.slots[0].chosen

    def acts(self) -> list[Act]:
        if any(slot.action and slot.act is None for slot in self.slots):
            raise Declined(_("Check the marked fields of the action."))
        return [slot.act for slot in self.slots if slot.act]


def describe(viewer: Viewer, state: State[Any] | None, act: Act) -> str:
    """An action in a line: "Standard Attack: Cultist 2, Bolter"."""
    game, words = viewer.campaign.game, viewer.campaign.words
    details = ", ".join(_details(game, words, state, act))
    if act.modifier:
        details += f" ({f'{act.modifier:+d} {act.label}'.strip()})"
    title = words.get(f"action.{act.action}", act.action)
    return f"{title}: {details.strip()}" if details else title


def _details(game: Game[Any], words: Words, state: State[Any] | None, act: Act) -> Iterator[str]:
    play = Play(game, state) if state else None
    me = play.fighters.get(act.actor) if play else None
    for spec in game.actions[act.action].fields:
        value = act.args.get(spec.key)
        if value in (None, "", False, [], ()) or value == spec.default:
            continue
        label = words.get(f"field.{spec.label or spec.key}")
        if spec.kind in ("bool", "rows"):
            yield label
            continue
        known: tuple[Choice, ...] = (
            views.options_of(play, me, spec) if play and me else spec.choices
        )
        if spec.kind in ("actor", "actors") and state:
            known = tuple(Choice(actor.id, actor.name) for actor in state.actors)
        names = {choice.value: words.say(choice.label) for choice in known}
        for each in value if isinstance(value, list | tuple) else [value]:
            if spec.kind == "place" and each not in names:
                yield _("The spot tapped on the map")
            elif spec.kind in ("actor", "actors"):
                yield names.get(each, "?")
            else:
                yield names.get(str(each), f"{label} {each}")
