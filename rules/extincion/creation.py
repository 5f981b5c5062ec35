"""New characters, new levels, and edits."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.extincion import damage, rests
from rules.extincion.form import HIGHEST_LEVEL, MOST_HP
from rules.extincion.sheet import ATTRIBUTES, Character, Play, Sheet
from rules.values import Refusal


def create(play: Play, me: Character, values: dict[str, Any]) -> None:
    """X17, X18: whatever was left blank is rolled, as if it had risen from level 1."""
    values = values | {"max_hp": values["max_hp"] or values["hp"] or None}
    _write(me, values)
    level = me.sheet.level
    blank = [] if me.npc else [key for key in ATTRIBUTES if values[key] is None]
    for key in blank:
        _roll_for(play, me, key, "3d6")
    if values["max_hp"] is None:
        _roll_for(play, me, "max_hp", f"{level}d8" if me.npc else f"{level}d8+4")
    for _ in range(level - 1):
        _improve(play, me, blank)
    sheet = me.sheet
    me.set(
        hp=sheet.max_hp if values["hp"] is None else sheet.hp,
        adrenaline=sheet.adrenaline if values.get("adrenaline") else sheet.max_adrenaline,
    )
    _keep_in_step(play, me)


def edit(play: Play, me: Character, values: dict[str, Any]) -> None:
    """Change a sheet. It never rolls: whoever is left at 0 PG waits for the end, or for safety."""
    _write(me, values)
    _keep_in_step(play, me)


def _write(me: Character, values: dict[str, Any]) -> None:
    given = {key: value for key, value in values.items() if value is not None}
    for key in ("armed", "unarmed", "damage"):
        if key in given:
            damage.require_modest(given[key], key)
    if "damage" in values:
        given.setdefault("damage", "")
    if "armour" in given:
        given["armour"] = [_piece(row) for row in given["armour"]]
    # Not strict, because a choice of die arrives as text.
    me.mark(sheet=msgspec.convert(msgspec.to_builtins(me.sheet) | given, Sheet, strict=False))


def _piece(row: dict[str, Any]) -> dict[str, Any]:
    most = (row["points"] or 0) if row["max_points"] is None else row["max_points"]
    points = most if row["points"] is None else min(most, row["points"])
    return row | {"max_points": most, "points": points}


def _keep_in_step(play: Play, me: Character) -> None:
    sheet = me.sheet
    hp = 0 if sheet.dead and not me.npc else min(sheet.hp, sheet.max_hp)
    me.set(
        hp=hp,
        dead=hp == 0 if me.npc else sheet.dead,
        burning=sheet.burning and hp > 0,
        adrenaline=min(sheet.adrenaline, sheet.max_adrenaline),
        lost_limbs=tuple(dict.fromkeys(sheet.lost_limbs)),
    )
    if me.sheet.down:
        rests.interrupt(play, me)


def _roll_for(play: Play, me: Character, key: str, formula: str) -> None:
    roll = replace(play.throw(formula, "creation", me), label=f"@field.{key}")
    me.set(**{key: roll.total})
    rule = "X17" if me.npc else "X18"
    # Even the bare dice would give away an antagonist's PG.
    play.emit("rolled", me, rule=rule, roll=roll, hidden=me.npc, name=roll.label, n=roll.total)


def level_up(play: Play, me: Character) -> None:
    """X18: 1d8 more PG, and 1 more in each attribute that a d20 rolls above."""
    if me.sheet.down:
        raise Refusal("dead" if me.sheet.dead else "incapacitated", name=me.name)
    if me.sheet.level >= HIGHEST_LEVEL:
        raise Refusal("highest_level", limit=HIGHEST_LEVEL)
    roll = replace(play.throw("1d8", "level", me), label="@field.max_hp")
    gain = min(roll.total, MOST_HP - me.sheet.max_hp)
    me.set(level=me.sheet.level + 1, max_hp=me.sheet.max_hp + gain, hp=me.sheet.hp + gain)
    play.emit("levelled", me, rule="X18", roll=roll, hidden=me.npc, level=me.sheet.level, n=gain)
    _improve(play, me, () if me.npc else ATTRIBUTES)


def _improve(play: Play, me: Character, attributes: Sequence[str]) -> None:
    for key in attributes:
        score = getattr(me.sheet, key)
        roll = replace(play.throw("1d20", "level", me), label=f"@field.{key}")
        rises = roll.total > score
        me.set(**{key: score + rises})
        kind = "attribute_rose" if rises else "attribute_stayed"
        play.emit(kind, me, rule="X18", roll=roll, name=roll.label, n=score + rises)
