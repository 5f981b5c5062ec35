"""Taking damage: armour, PG, and what goes on burning."""

from msgspec.structs import replace

from rules.events import Figure
from rules.extincion import consequences, rests
from rules.extincion.sheet import Character, Play
from rules.state import Choice
from rules.values import phrase

ARMOUR_ORDERS = ("always", "to_stand", "never", "ask")


def suffer(play: Play, me: Character, amount: int, *, armour: bool = True) -> None:
    """X10, X12: armour takes what its wearer spends, and PG the rest, down to 0."""
    absorbed = _armour_to_spend(play, me, amount) if armour else 0
    if absorbed:
        _spend_armour(play, me, absorbed)
    lost = min(me.sheet.hp, amount - absorbed)
    if not lost:
        return
    me.set(hp=me.sheet.hp - lost)
    figures = (Figure("@figure.damage", amount), Figure("@figure.armour", -absorbed, "X10", me.npc))
    play.emit(
        "wounded",
        me,
        rule="X10",
        figures=figures if absorbed else (),
        secret=("n", "left") if me.npc else (),
        n=lost,
        left=me.sheet.hp,
    )
    if me.sheet.down:
        _fall(play, me)


def _armour_to_spend(play: Play, me: Character, amount: int) -> int:
    most, hp = min(amount, me.sheet.armour_points), me.sheet.hp
    if me.npc or not most:
        return most
    to_stand = max(0, amount - hp + 1)
    orders = {"always": most, "never": 0, "to_stand": to_stand if to_stand <= most else 0}
    ordered = orders.get(play.standing(me, "armour"))
    choices = [
        Choice(
            str(n),
            phrase("choice.armour" if n else "choice.no_armour", n=n, left=max(0, hp - amount + n)),
        )
        for n in range(most, -1, -1)
    ]
    prompt = phrase("question.armour", name=me.name, n=amount, points=me.sheet.armour_points, hp=hp)
    standing = None if ordered is None else str(ordered)
    return int(play.ask(me, "armour", prompt, choices, default="0", standing=standing))


def _spend_armour(play: Play, me: Character, points: int) -> None:
    pieces, owed = [], points
    for piece in me.sheet.armour:
        taken = min(owed, piece.points)
        pieces.append(replace(piece, points=piece.points - taken))
        owed -= taken
    me.set(armour=tuple(pieces))
    left = me.sheet.armour_points
    kind = "armour_spent" if left or me.npc else "armour_ruined"
    play.emit(kind, me, rule="X10", secret=("n", "left") if me.npc else (), n=points, left=left)


def _fall(play: Play, me: Character) -> None:
    """X12: an NPC dies. A player character is incapacitated, and with no fight on rolls at once."""
    me.set(dead=me.npc, burning=False)
    play.emit("died" if me.npc else "incapacitated", me, rule="X12")
    rests.interrupt(play, me)
    if play.fight is None:
        consequences.come_round(play, me)


def ignite(play: Play, me: Character) -> None:
    """X11: start ongoing damage, which does not stack. Outside a fight it is all rolled now."""
    if not me.sheet.burning:
        me.set(burning=True)
        play.emit("ongoing_began", me, rule="X11")
    if play.fight is None:
        burn_out(play, me)


def burn(play: Play, me: Character) -> None:
    """X11: one d4 is both the damage and the usage roll."""
    roll = replace(play.throw("1Du4", "ongoing", me), secret=False)
    ends = roll.dice[0].runs_down
    me.set(burning=not ends)
    play.emit("ongoing_ended" if ends else "ongoing", me, rule="X11", roll=roll, n=roll.total)
    suffer(play, me, roll.total)


def burn_out(play: Play, me: Character) -> None:
    while me.sheet.burning:
        burn(play, me)
