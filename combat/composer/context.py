"""Works out, for whoever a post is being written as, what its action part should offer."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.models import Scene
from campaigns.visibility import Viewer
from characters import sheets
from combat.actions import moderation, orders, submission
from combat.composer.picker import FREE_FORM, PASS, Picker
from combat.fights.live import LiveFight
from combat.models import Fallback, Pace, Status
from rules.commands import Act
from rules.values import Refusal


def cannot_act_here() -> str:
    return _("That character cannot act here.")


class Composer:
    """The GM, writing as narrator, acts by hand on whichever character `a-on` names."""

    def __init__(
        self, viewer: Viewer, persona: str, data: QueryDict, here: LiveFight | None
    ) -> None:
        """`here` is the fight of the scene being written in."""
        self.viewer, self.data = viewer, data
        self.by_hand = viewer.is_gm and not persona
        subject = (data.get("a-on", "") if self.by_hand else persona).replace("\0", "")
        sheet = here.sheets.get(subject) if here else None
        self.live = here if sheet else None
        self._free = submission.neighbours(viewer) if subject and sheet is None else []
        sheet = sheet or next((each for each in self._free if each.persona.uid == subject), None)
        if subject and sheet is None:
            sheet = sheets.visible(viewer).filter(persona__uid=subject).first()
        self.sheet = sheet if sheet and viewer.controls(sheet.persona) else None
        self.elsewhere = bool(self.sheet and self.sheet.fight and self.live is None)

    def picker(self, given: list[Act] | None = None) -> Picker | None:
        viewer, sheet = self.viewer, self.sheet
        if sheet is None or self.elsewhere:
            return None
        if self.live:
            state = submission.seen_by(viewer, self.live.state)
        else:
            state = submission.free_state(viewer, sheet, self._free)
        if state.actor(sheet.persona.uid) is None:
            return None
        uid = sheet.persona.uid
        return Picker(viewer, state, uid, self.data, given=given or [], by_hand=self.by_hand)


def context(
    viewer: Viewer,
    scene: Scene,
    persona: str,
    data: QueryDict,
    here: LiveFight | None,
    refusal: object = None,
) -> dict[str, Any]:
    subject = persona or data.get("a-on", "")
    if data.get("a-for", subject) != subject:
        # What was chosen for one character means nothing for another.
        data = data.copy()
        for name in [name for name in data if name.startswith("a-") and name[2:3].isdigit()]:
            del data[name]
    composer = Composer(viewer, persona, data, here)
    uid = data.get("a-editing", "").replace("\0", "")
    editing = moderation.visible_orders(viewer).filter(uid=uid).first() if uid else None
    given = orders.acts_of(editing) if editing else []
    if action := data.get("action"):
        given = [Act(subject, action, _linked_args(viewer, data))]
    if editing and not given and editing.status != Status.RETURNED and "a-0" not in data:
        given = [Act(subject, FREE_FORM if editing.plea else PASS)]
    picker = composer.picker(given)
    found: dict[str, Any] = {
        "viewer": viewer,
        "scene": scene,
        "composer": composer,
        "subject": subject,
        "picker": picker,
        "editing": editing,
        "refused": isinstance(refusal, Refusal) and picker is not None and bool(picker.chosen),
        "fallbacks": Fallback.choices,
        "fallback": data.get("a-fallback", editing.fallback if editing else Fallback.AUTOPILOT),
        "keep": "a-keep" in data or bool(editing and editing.keep_turn and "a-0" not in data),
    }
    if composer.by_hand:
        found["subjects"] = viewer.personas().filter(sheet__isnull=False)
    elif picker and picker.chosen and not viewer.is_gm:
        found["moderated"] = (
            composer.live.pace if composer.live else Pace.of(scene.campaign)
        ).moderated
    if (live := composer.live) and picker and (actor := live.state.actor(picker.actor_id)):
        round = live.next_round_of(actor)
        first = picker.slots[0].action
        found |= {
            "round": round,
            "takes_turn": not composer.by_hand and (first is None or first.when == "turn"),
            "now": actor.turn == "acting" and round == live.fight.round and not live.state.pending,
            "has_order": not editing and live.order_of(actor.id, round) is not None,
        }
    return found


def _linked_args(viewer: Viewer, data: QueryDict) -> dict[str, Any]:
    """A link can choose the action, and its choices: `?action=use_skill&test=dodge`."""
    action = viewer.campaign.game.actions.get(data.get("action", ""))
    keys = [field.key for field in action.fields if field.kind == "choice"] if action else []
    return {key: data[key] for key in keys if key in data}
