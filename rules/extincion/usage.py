"""Usage dice, which shrink as they are used."""

from rules.dice.notation import USAGE_SIZES
from rules.extincion.sheet import SPENT, Character, Play

SIZES = (*USAGE_SIZES, SPENT)


def roll_usage(
    play: Play, me: Character, size: int, purpose: str, name: str, rule: str = "X3"
) -> int:
    """X3: a 1 or a 2 drops the die a size. Gives the size it is left at."""
    roll = play.throw(f"1Du{size}", purpose, me)
    left = SIZES[SIZES.index(size) + 1] if roll.dice[0].runs_down else size
    kind = "usage_holds" if left == size else "usage_spent" if left == SPENT else "usage_drops"
    play.emit(kind, me, rule=rule, roll=roll, name=name, size=left)
    return left
