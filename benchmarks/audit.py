"""Whether a fight's log, state, sheets, posts and rolls still tell one story."""

import re
from collections import Counter
from collections.abc import Iterator

from django.utils.html import strip_tags

from benchmarks.players import Player
from campaigns import rolls
from campaigns.models import Roll
from characters import changes
from combat.fights.live import LiveFight
from combat.models import Fight
from rules import engine
from rules.dice import Scripted
from rules.storage import load_command
from rules.values import Refusal


def disagreements(fight: Fight, people: list[Player]) -> list[str]:
    """Each text that was sent has to be one word, and no two alike."""
    live = LiveFight.of(fight)
    return [*_log(live), *_rolls(live), *_texts(fight, people)]


def _log(live: LiveFight) -> Iterator[str]:
    after = live.state
    for deed in live.log().filter(before__isnull=False).reverse():
        before = changes.revert(after, [deed.before])
        faces = {key: tuple(each) for key, each in deed.faces.items()}
        try:
            again = engine.resolve(before, load_command(deed.command), Scripted([]), faces).state
        except Refusal:
            again = None
        if again != after:
            which = "the last command" if after is live.state else deed
            yield f"the dice of {which} do not lead to the state that came next"
        after = before
    for actor in live.state.actors:
        if not actor.gone and live.sheets[actor.id].load().sheet != actor.sheet:
            yield f"the sheet of {actor.name} differs from the fight's"


def _rolls(live: LiveFight) -> Iterator[str]:
    told: Counter[tuple[int, str, tuple[int, ...]]] = Counter()
    for deed in live.log().select_related("card"):
        events = rolls.events_of(deed.card)
        thrown = [event.roll for event in events if event.roll]
        replaced = {roll.replaces for roll in thrown}
        told.update((deed.card_id, r.key, r.faces) for r in thrown if r.key not in replaced)
        if events and deed.card.post_id is None:
            yield f"{deed} is under no post"
    logged = Counter(
        (row.card_id, row.thrown["key"], rolls.thrown(row).faces)
        for row in Roll.objects.filter(fight=live.fight.uid, voided=None)
    )
    if told != logged:
        yield f"rolls only on cards: {told - logged}; only in the log: {logged - told}"


def _texts(fight: Fight, people: list[Player]) -> Iterator[str]:
    bodies = [*fight.scene.posts.values_list("body", flat=True)]
    waiting = fight.campaign.orders.filter(post=None)
    bodies += [draft.get("body", "") for draft in waiting.values_list("draft", flat=True)]
    kept = Counter(word for body in bodies for word in re.findall(r"\w+", strip_tags(body)))
    yield from (f"{text} is there {times} times" for text, times in kept.items() if times > 1)
    for person in people:
        yield from (f"{text} was lost" for text in person.acknowledged if text not in kept)
