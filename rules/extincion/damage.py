"""Damage dice: what they deal, and what they deal on average."""

from functools import lru_cache

from rules import dice
from rules.events import Figure, Roll
from rules.extincion.sheet import Character, Play
from rules.values import Refusal

MOST_DICE = 12
MOST_SIDES = 20


def require_modest(formula: str, field: str) -> None:
    """Refuse damage dice too large for every preview to work out their exact odds."""
    terms = dice.parse(formula).terms
    if sum(t.count for t in terms) > MOST_DICE or any(t.sides > MOST_SIDES for t in terms):
        raise Refusal("damage_too_large", field=field, dice=MOST_DICE, sides=MOST_SIDES)


def amount_of(play: Play, me: Character, formula: str, purpose: str) -> tuple[int, Roll | None]:
    """A formula's result, never below 0. A bare number needs no roll."""
    parsed = dice.parse(formula)
    roll = play.throw(parsed, purpose, me) if parsed.terms else None
    return max(0, roll.total if roll else parsed.constant), roll


def deal(play: Play, me: Character, foe: Character, formula: str, *, doubled: bool) -> int:
    """X7, `criticals`: a critical doubles the whole of it, before armour."""
    amount, roll = amount_of(play, me, formula, "damage")
    figures = [Figure("@figure.damage", amount, "X17" if me.npc else "X7")]
    if doubled:
        figures.append(Figure("@figure.critical", amount))
        amount *= 2
    kind = "critical_damage" if doubled else "damage"
    play.emit(kind, me, foe, rule="X7", roll=roll, figures=figures if doubled else (), n=amount)
    return amount


@lru_cache(maxsize=256)
def average(formula: str) -> float:
    import icepool  # Slow to import, and only previews need it.

    parsed = dice.parse(formula)
    total = icepool.Die([parsed.constant])
    for term in parsed.terms:
        die = icepool.d(term.sides)
        kept = (
            die.lowest(term.count, term.keep) if term.lowest else die.highest(term.count, term.keep)
        )
        total += kept * term.sign
    return float(total.clip(0, None).mean())
