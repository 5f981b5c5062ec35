"""Each player's dice against a fair die, and whether the gap means anything."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import erfc, exp, lgamma, log, sqrt

from campaigns.visibility import Viewer

LATEST = 20_000
"""Rolls looked at: enough to show any bias that could matter at a table."""
FEWEST = 20
MOST_BARS = 20
USUAL, ALARMING = 0.05, 0.001


@dataclass
class Bar:
    low: int
    high: int
    seen: int
    fair: float


@dataclass
class Tally:
    """What one player has thrown with one size of die."""

    sides: int
    faces: Counter[int]

    @cached_property
    def count(self) -> int:
        return self.faces.total()

    @property
    def mean(self) -> float:
        return sum(face * times for face, times in self.faces.items()) / self.count

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2

    @cached_property
    def bars(self) -> list[Bar]:
        """The chart's bars: one for each face or, on a large die, for each tenth of them."""
        number = self.sides if self.sides <= MOST_BARS else 10
        spans = [(self.sides * i // number, self.sides * (i + 1) // number) for i in range(number)]
        return [
            Bar(
                after + 1,
                high,
                sum(self.faces[face] for face in range(after + 1, high + 1)),
                self.count * (high - after) / self.sides,
            )
            for after, high in spans
        ]

    @cached_property
    def chance(self) -> float:
        """How often a fair die strays as far, in its mean or (given enough throws) its shape."""
        spread = sqrt((self.sides**2 - 1) / 12 / self.count)
        gap = max(0, abs(self.mean - self.fair_mean) - 0.5 / self.count)  # Sums are whole numbers.
        by_mean = erfc(gap / spread / sqrt(2))
        if min(bar.fair for bar in self.bars) < 5:
            return by_mean
        misfit = sum((bar.seen - bar.fair) ** 2 / bar.fair for bar in self.bars)
        least = min(by_mean, chi_square_tail(misfit, len(self.bars) - 1))
        return least * (2 - least)  # Two looks at the same dice are two chances to be surprised.

    def verdict(self, charts: int) -> str:
        """`few`, `usual`, `streak` or `alarming`. Among many charts, some will stray."""
        if self.count < FEWEST:
            return "few"
        if self.chance >= USUAL:
            return "usual"
        return "alarming" if self.chance * charts < ALARMING else "streak"


def chi_square_tail(value: float, freedom: int) -> float:
    """The chance of at least `value`, by the finite series that whole degrees of freedom have."""
    if value <= 0:
        return 1
    half, odd = value / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1, series + (erfc(sqrt(half)) if odd else 0))


def tallies(viewer: Viewer) -> dict[str, list[Tally]]:
    """Count each player's faces, most thrown die first. Void dice count, and each only once."""
    rolls = viewer.rolls().filter(imported=False, user__isnull=False).order_by("-pk")
    faces: dict[str, dict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    counted = set()
    latest = rolls.values_list("user__username", "card_id", "thrown")[:LATEST]
    for player, card, thrown in latest.iterator():
        if thrown.get("rejudged"):
            continue
        nth: Counter[int] = Counter()
        for die in thrown["dice"]:
            sides = die["sides"]
            nth[sides] += 1
            # A replay logs the same faces again, under the same key of the same card.
            which = (card, thrown["key"], sides, nth[sides])
            if sides > 1 and which not in counted:
                counted.add(which)
                faces[player][sides][die["face"]] += 1
    return {
        player: sorted(
            (Tally(sides, seen) for sides, seen in faces[player].items()),
            key=lambda tally: (-tally.count, tally.sides),
        )
        for player in sorted(faces, key=str.casefold)
    }
