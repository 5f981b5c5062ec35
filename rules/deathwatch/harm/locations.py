"""Where a hit lands (D1, D2)."""

from enum import StrEnum


class Location(StrEnum):
    HEAD = "head"
    RIGHT_ARM = "right_arm"
    LEFT_ARM = "left_arm"
    BODY = "body"
    RIGHT_LEG = "right_leg"
    LEFT_LEG = "left_leg"

    @property
    def part(self) -> str:
        """Head, body, arm or leg."""
        return self.rpartition("_")[2]

    @property
    def word(self) -> str:
        return f"@location.{self}"


_UP_TO = tuple(zip((10, 20, 30, 70, 85, 100), Location, strict=True))
_FURTHER_HITS = {
    "head": ("head", "arm", "body", "arm", "body"),
    "arm": ("arm", "body", "head", "body", "arm"),
    "body": ("body", "arm", "head", "arm", "body"),
    "leg": ("leg", "body", "arm", "head", "body"),
}


def hit_locations(roll: int, hits: int = 1, called: str = "") -> list[Location]:
    """D1, D2: the swapped digits (or a called shot) place the first hit, a table the rest."""
    if not 1 <= roll <= 100:
        raise ValueError(f"a d100 cannot show {roll}")
    swapped = roll % 10 * 10 + roll // 10 % 10 or 100
    first = Location(called) if called else next(at for top, at in _UP_TO if swapped <= top)
    side = "left" if first.startswith("left") else "right"
    parts = (_FURTHER_HITS[first.part][min(n, 4)] for n in range(hits - 1))
    return [first, *(Location(f"{side}_{p}" if p in ("arm", "leg") else p) for p in parts)][:hits]
