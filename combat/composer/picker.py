"""The part of a form in which a character's actions are chosen."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns import cards
from campaigns.locking import Declined
from campaigns.visibility import Viewer
from campaigns.words import Words
from characters.forms import FieldsForm
from combat.actions.submission import MODIFIER, MOST_ACTS
from rules import autopilot, views
from rules.commands import Act
from rules.game import Action, Game
from rules.play import Odds, Play
from rules.state import State
from rules.values import Phrase, Refusal

PASS, FREE_FORM = "end_turn", "free_form"
_ANY_TURN = "anywhere", "turn"
"""Such an action costs part of a turn, which means nothing outside a fight."""


class Slot:
    """One action of the turn: what could go in it, and what has.

    Trying every action is most of the work, and only drawing the list needs it.
    """

    def __init__(self, picker: "Picker", state: State[Any], index: int) -> None:
        self.picker, self.state, self.first = picker, state, index == 0
        self.name = f"{picker.prefix}-{index}"
        self.chosen = ""
        self.action: Action | None = None
        self.form: FieldsForm | None = None
        self.act: Act | None = None
        self._trials = views.Trials(state, picker.actor_id, gm=picker.viewer.is_gm)
        here = views.actions_here(state, gm=picker.viewer.is_gm)
        self._here = {each.key: each for each in here if (each.when == "gm") == picker.by_hand}

    def fill(self, data: QueryDict, given: Act | None) -> None:
        picker = self.picker
        forced = data.get("refresh", "").removeprefix(f"{self.name}:")
        asked = data.get(self.name, given.action if given else "")
        self.chosen = forced if forced in self._here else asked
        if self.chosen not in (picker.game.actions if self.name in data else self._here):
            return
        self.action = action = picker.game.actions[self.chosen]
        prefix = f"{self.name}-{action.key}"
        shown = f"{prefix}-shown" in data
        initial = dict(self._offer(action).args) if action.key in self._here and not shown else {}
        if given and given.action == action.key:
            initial |= given.args | {"modifier": given.modifier or None, "label": given.label}
        play = Play(picker.game, self._state_for(action))
        me = play.find(None, picker.actor_id)
        self.form = FieldsForm(
            (*MODIFIER, *action.fields),
            picker.words,
            data if shown else None,
            initial=initial,
            prefix=prefix,
            options=lambda spec: views.options_of(play, me, spec),
        )
        if not shown or self.form.is_valid():
            args = self.form.values() if shown else initial
            modifier, label = args.pop("modifier", 0) or 0, args.pop("label", "")
            self.act = Act(me.id, action.key, args, modifier, label, leave=picker.viewer.is_gm)

    def _state_for(self, action: Action) -> State[Any]:
        """What needs no turn is played at once, so it is judged as things are now."""
        return self.picker.now if self.first and action.when != "turn" else self.state

    def _offer(self, action: Action) -> views.Offer:
        now = self._state_for(action) is self.picker.now
        return (self.picker.trials if now else self._trials).offer(action)

    @cached_property
    def _refusals(self) -> dict[str, Phrase | None]:
        return {key: self._offer(action).refusal for key, action in self._here.items()}

    @cached_property
    def left(self) -> str:
        picker, me = self.picker, self.state.actor(self.picker.actor_id)
        if me is None or self.state.fight is None or picker.by_hand:
            return ""
        return "" if picker.game.is_down(me.sheet) else picker.words.say(picker.game.turn_left(me))

    @cached_property
    def legal(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """Headings, each with its (key, title) pairs."""
        words, groups = self.picker.words, defaultdict(list)
        for key, action in self._here.items():
            if not self._refusals[key]:
                title, cost = words.get(f"action.{key}"), words.get(f"cost.{action.cost}")
                turnless = not self.state.fight and (action.where, action.when) == _ANY_TURN
                entry = key, f"{title} ({cost})" if cost and not turnless else title
                groups[words.get(f"group.{action.group}")].append(entry)
        if self.first and not self.picker.by_hand:
            others = _("Not in the list")
            if self.state.fight:
                groups[others].append((PASS, _("End my turn")))
            if not self.picker.viewer.is_gm:
                groups[others].append(
                    (FREE_FORM, _("Something else: I describe it, the GM decides"))
                )
        return list(groups.items())

    @cached_property
    def illegal(self) -> list[tuple[str, str, str]]:
        words = self.picker.words
        return [
            (key, words.get(f"action.{key}"), words.say(refusal))
            for key, refusal in self._refusals.items()
            if refusal
        ]

    @property
    def forced(self) -> bool:
        """It is chosen although it is not on offer."""
        return self.action is not None and bool(self._refusals.get(self.chosen, True))

    @property
    def needs_no_options(self) -> bool:
        """Its only further option would be a modifier, and it makes no test to modify."""
        if self.act is None or self.action is None or self.act.modifier or self.outlook.warning:
            return False
        tests = self.outlook.odds is not None and self.outlook.odds.target is not None
        return not (tests or any(field.advanced for field in self.action.fields))

    @cached_property
    def outlook(self) -> "Outlook":
        if self.act is None or self.action is None:
            return Outlook()
        words = self.picker.words
        try:
            odds = views.preview(self._state_for(self.action), self.act)
        except Refusal as refusal:
            return Outlook(warning=words.say(refusal))
        if odds is None:
            return Outlook()
        percent = None if odds.chance is None else round(odds.chance * 100, 1)
        notes = [(words.say(note), note.key.startswith("caution.")) for note in odds.notes]
        from_score = sum(figure.value for figure in odds.figures) == odds.target
        return Outlook(odds, percent, cards.sums(words, odds.figures, from_score=from_score), notes)


@dataclass
class Outlook:
    odds: Odds | None = None
    percent: float | None = None
    sums: Sequence[cards.Sum] = ()
    notes: Sequence[tuple[str, bool]] = ()
    """Each with whether it warns of harm."""
    warning: str = ""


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
        self.trials = views.Trials(state, actor_id, gm=viewer.is_gm)
        self.slots: list[Slot] = []
        self.turn_goes_on = False
        ahead: State[Any] | None = state
        if state.fight and not by_hand:
            ahead = views.as_if_their_turn(state, actor_id)
        while ahead is not None and (index := len(self.slots)) < most:
            self.slots.append(slot := Slot(self, ahead, index))
            slot.fill(data, given[index] if index < len(given) else None)
            if not (slot.act and slot.action and slot.action.when == "turn" and state.fight):
                break
            ahead = autopilot.imagine(ahead, slot.act)
            self.turn_goes_on = ahead is not None

    @property
    def chosen(self) -> str:
        return self.slots[0].chosen

    def acts(self) -> list[Act]:
        if self.chosen not in ("", PASS, FREE_FORM) and self.slots[0].action is None:
            raise Refusal("unknown_action", name=self.chosen[:60])
        if any(slot.action and slot.act is None for slot in self.slots):
            raise Declined("invalid_form", _("Check the marked fields of the action."))
        return [slot.act for slot in self.slots if slot.act]
