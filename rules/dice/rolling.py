"""Rolls a parsed formula."""

from collections.abc import Sequence
from functools import lru_cache

from rules.dice.notation import Formula, parse
from rules.dice.sources import Source
from rules.values import Value


class Die(Value, frozen=True):
    sides: int
    face: int
    dropped: bool = False
    usage: bool = False

    @property
    def runs_down(self) -> bool:
        """A usage die drops a size on a 1 or a 2."""
        return self.usage and not self.dropped and self.face <= 2


class Result(Value, frozen=True):
    formula: str
    dice: tuple[Die, ...]
    total: int

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice)


_written = lru_cache(maxsize=512)(Formula.__str__)


def roll(
    formula: str | Formula, source: Source, purpose: str = "free", subject: str = ""
) -> Result:
    """Totals are never clamped: where a rule has a floor, the rule applies it."""
    parsed = parse(formula) if isinstance(formula, str) else formula
    dice: list[Die] = []
    total = parsed.constant
    for term in parsed.terms:
        faces = [source.face(term.sides, purpose, subject) for _ in range(term.count)]
        dropped: Sequence[int] = ()
        if term.keep < term.count:
            best_first = sorted(range(term.count), key=faces.__getitem__, reverse=not term.lowest)
            dropped = best_first[term.keep :]
        for index, face in enumerate(faces):
            dice.append(Die(term.sides, face, index in dropped, term.usage))
            if index not in dropped:
                total += term.sign * face
    return Result(_written(parsed), tuple(dice), total)
