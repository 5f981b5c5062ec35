"""Critical effects (D5), death, and burning Fate to cheat it (F3)."""

from rules.deathwatch.character.entries import Injury
from rules.deathwatch.harm import conditions
from rules.deathwatch.harm.locations import Location
from rules.deathwatch.harm.wounds import in_step
from rules.deathwatch.sheet import Character, Play
from rules.deathwatch.turns import hands
from rules.fields import choices
from rules.values import phrase

MINUTE, HOUR = 60, 3600

Effect = tuple[str, int] | tuple[str, int, str]
"""What happens and how much, times a die if there is one."""

_PRONE: Effect = ("prone", 1)
_REELING: Effect = ("stunned", 1, "1d5")
_ROWS: dict[str, tuple[tuple[Effect, ...], ...]] = {
    "head": (
        (("stunned", 1),),
        (("blinded", 1, "1d5"),),
        (("unconscious", MINUTE, "1d10"),),
        (("eye_lost", 1), ("unconscious", HOUR, "1d10")),
    ),
    "body": (
        (("fatigue", 1),),
        (_PRONE, ("stunned", 1)),
        (_REELING, ("fatigue", 2)),
        (("unconscious", HOUR, "1d10"),),
    ),
    "arm": (
        (("drop", 1),),
        (("arm_useless", 1),),
        (("hand_lost", 1),),
        (("arm_lost", 1), _REELING),
    ),
    "leg": (
        (_PRONE,),
        (("leg_lamed", 1),),
        (("foot_lost", 1), _PRONE),
        (("leg_lost", 1), _PRONE, _REELING),
    ),
}


def lethal_level(location: Location, damage_type: str) -> int:
    if location is Location.HEAD:
        return 6 if damage_type == "explosive" else 8
    if damage_type == "energy" and location is not Location.BODY:
        return 10
    return 8 if damage_type == "explosive" else 9


def suffer(play: Play, me: Character, location: Location, damage_type: str) -> None:
    """D5: the row for the new total, at the location of the hit."""
    total, lethal = me.sheet.critical, lethal_level(location, damage_type)
    if total >= lethal or (me.sheet.minion and me.npc):
        face_death(play, me, lethal)
        return
    row = min(3, (total - 1) // 2)
    effect = f"@critical.{location.part}_{row + 1}"
    play.emit("critical", me, rule="D5", effect=effect, n=total, secret=["n"] * me.npc)
    for what, amount, *die in _ROWS[location.part][row]:
        if what in conditions.CONDITIONS:
            roll = play.throw(die[0], "duration", me) if die else None
            conditions.inflict(play, me, what, amount * (roll.total if roll else 1), roll)
            continue
        if location.part == "arm":
            _drop(play, me, location)
        if what != "drop":
            passing = what in ("arm_useless", "leg_lamed")
            injury = Injury(f"@injury.{what}", location.value, what != "eye_lost", passing)
            if injury not in me.sheet.injuries:
                me.set(injuries=(*me.sheet.injuries, injury))
            hands.hold(me, hands.held(me.sheet))


def _drop(play: Play, me: Character, arm: Location) -> None:
    """Drop what `arm` holds. Things fill the hands in the sheet's order, the right one first."""
    held, disabled = hands.held(me.sheet), me.sheet.disabled("arm")
    arms = [each for each in (Location.RIGHT_ARM, Location.LEFT_ARM) if each not in disabled]
    grips = [key for key, item in held.items() for _ in range(item.hands)]
    if key := dict(zip(arms, grips, strict=False)).get(arm):
        hands.change(me, key, ready=False)
        play.emit("dropped", me, rule="D5", item=held[key].name)


def face_death(play: Play, me: Character, lethal: int) -> None:
    """F3: `me` dies, or is first asked whether to burn Fate. The fight goes on meanwhile."""
    me.set(dying=lethal, pinned=False, mounted=False)
    if not me.sheet.max_fate:
        die(play, me)
    elif play.standing(me, "burn_fate") == "always":
        burn(play, me)
    else:
        play.emit("dying", me, rule="F3")
        play.pose(me, "burn", phrase("ask.burn"), choices("offer", ("burn", "die")))


def die(play: Play, me: Character) -> None:
    me.set(dead=True, dying=0, resting=False, watch=None, carer="", patients=())
    me.mark(question=None)
    play.emit("died", me, rule="D5")


def burn(play: Play, me: Character) -> None:
    sheet = me.sheet
    most = max(0, sheet.max_fate - 1)
    me.set(
        max_fate=most,
        fate=min(sheet.fate, most),
        burnt_fate=sheet.burnt_fate + sheet.max_fate - most,
        critical=min(sheet.critical, sheet.dying - 1),
        dying=0,
        spared=play.fight is not None,
    )
    conditions.fall(me, me.actor.time + HOUR)
    me.mark(sheet=in_step(me.sheet, me.actor.time))
    play.emit("fate_burnt", me, rule="F3")
