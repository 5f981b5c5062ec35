"""The situation of characters who are in no fight."""

from typing import Any

from msgspec.structs import replace

from campaigns.models import Campaign
from characters import sheets
from characters.models import Deed, Sheet
from characters.situation import Situation
from rules.engine import Outcome
from rules.state import State
from rules.storage import dump


class LooseSheets(Situation):
    """The sheets that one command involves, which are saved as true at story time `now`."""

    def __init__(
        self, campaign: Campaign, held: list[Sheet], now: int, state: State[Any] | None = None
    ) -> None:
        """`state` is where play starts, if not from the sheets as they are now."""
        super().__init__(campaign, held)
        self.now = now
        self.state = state or sheets.state_of(campaign, (sheets.at_time(s, now) for s in held))
        self._loaded = {actor.id: actor for actor in self.state.actors}
        self._deed: Deed | None = None

    def _supersede(self, outcome: Outcome[Any]) -> None:
        sheets.close_offers(list(self.sheets.values()))

    def _keep(self, deed: Deed, before: State[Any]) -> None:
        # Nothing is undone outside a fight, so only an offer on a roll needs the earlier state.
        deed.before = dump(before) if deed.card.amendable else None
        deed.save()
        self._deed = deed

    def _save(self) -> None:
        """Save those who took part in a deed, or changed in more than their clock."""
        touched = [
            (self.sheets[actor.id], actor)
            for actor in self.state.actors
            if self._deed
            or (was := self._loaded.get(actor.id)) is None
            or replace(actor, time=was.time) != was
        ]
        if self._deed is None:
            sheets.close_offers([sheet for sheet, _actor in touched])
        for sheet, _actor in touched:
            sheet.synced, sheet.last_deed = self.now, self._deed
        sheets.store(self.campaign, touched)
