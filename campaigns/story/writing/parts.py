"""The posts that one text becomes: itself, and one more for each secret in it."""

from dataclasses import dataclass, field

from campaigns.models import Campaign
from campaigns.story.text import asides, forum_tags
from campaigns.story.text.forum_tags import Throw
from campaigns.story.text.lookalikes import Lookalikes


@dataclass
class Part:
    body: str = ""
    notes: str = ""
    dice: list[Throw] = field(default_factory=list)
    names: str = ""
    """Who a secret is for, as typed."""

    def __bool__(self) -> bool:
        return bool(self.body or self.notes or self.dice)


def split(campaign: Campaign, whole: Part, *, rolling: bool = True) -> tuple[Part, list[Part]]:
    """A text without its secrets, and those. Raises `Declined` if one might be published.

    Each has its `[ooc]` moved to its notes and, if `rolling`, its `[roll]` to its dice.
    """
    lookalikes = Lookalikes(campaign)

    def settled(part: Part) -> Part:
        body, dice = forum_tags.take_dice(part.body) if rolling else (part.body, [])
        body, notes = forum_tags.take_notes(body)
        lookalikes.check_html(body)
        lookalikes.check_text(notes)
        notes = "\n".join(filter(None, (part.notes, notes)))
        return Part(body, notes, part.dice + dice, part.names)

    body, found = asides.split(whole.body)
    secrets = (settled(Part(aside.body, names=aside.names)) for aside in found)
    return settled(Part(body, whole.notes, whole.dice)), list(filter(None, secrets))
