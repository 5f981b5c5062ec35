"""Readying, reloading and unjamming (A25, A28)."""

from rules import remarks
from rules.deathwatch.character.entries import Gear, Weapon
from rules.deathwatch.forms import FATE, action, weapon_field
from rules.deathwatch.rolling.checks import test_of
from rules.deathwatch.rolling.rolls import roll_test, telling
from rules.deathwatch.sheet import Character, Play
from rules.deathwatch.turns import hands, turn
from rules.deathwatch.turns.turn import FULL, HALF
from rules.fields import Field
from rules.state import Choice
from rules.text import slug
from rules.values import Refusal


def _used_up(item: Weapon | Gear) -> bool:
    if isinstance(item, Gear):
        return not item.quantity
    return bool(item.clip) and not (item.ammo or item.reload)


def stowed(play: Play, me: Character) -> list[Choice]:
    items = hands.belongings(me.sheet).items()
    return [Choice(key, item.name) for key, item in items if not (item.ready or _used_up(item))]


def _in_hand(play: Play, me: Character) -> list[Choice]:
    return [Choice(key, item.name) for key, item in hands.held(me.sheet).items()]


@action(
    "A25",
    Field("item", "choice", options=stowed),
    Field("stow", "choice", options=_in_hand, advanced=True),
    where="anywhere",
    group="equipment",
    cost="half",
)
def ready(play: Play, me: Character, item: str | None, stow: str | None) -> None:
    """A25: take something in hand, putting away what it must to free the hands."""
    turn.spend(play, me, HALF)
    items, held = hands.belongings(me.sheet), hands.held(me.sheet)
    key = slug(item) if item else next((choice.value for choice in stowed(play, me)), "")
    if not key:
        raise Refusal("nothing_to_ready")
    if key not in items or _used_up(items[key]):
        raise Refusal("no_such_weapon", field="item", name=key)
    thing = items[key]
    if thing.ready:
        raise Refusal("already_ready", field="item", weapon=thing.name)
    if thing.hands > me.sheet.hands:
        raise Refusal("too_few_hands", field="item", weapon=thing.name)
    # A gun makes way for a gun, and a blade for a blade.
    kept = sorted(held, key=lambda other: _kind(held[other]) == _kind(thing))
    hands.hold(me, [key, *(other for other in kept if other != slug(stow or ""))])
    still_held = hands.held(me.sheet)
    put_away = [each.name for other, each in held.items() if other not in still_held]
    play.remark(lambda: remarks.of_hands([thing.name], put_away))
    play.emit("readied", me, rule="A25", item=thing.name)


def _kind(item: Weapon | Gear) -> bool | None:
    return item.melee if isinstance(item, Weapon) else None


def spent_guns(play: Play, me: Character) -> list[str]:
    """What could be reloaded: ready weapons first, and the emptiest first."""
    guns = {k: w for k, w in hands.arsenal(me.sheet).items() if w.reload and w.ammo < w.clip}
    keys = [key for key, gun in guns.items() if gun.ready or play.fight is None]
    return sorted(keys, key=lambda key: (not guns[key].ready, guns[key].ammo / guns[key].clip))


@action("A28", weapon_field(spent_guns), where="anywhere", group="equipment", cost="varies")
def reload(play: Play, me: Character, weapon: str | None) -> None:
    """A28: it takes what it needs of this turn, and carries on in the next if need be."""
    name = weapon or next(iter(spent_guns(play, me)), None)
    if name is None:
        raise Refusal("nothing_to_reload")
    key, gun = hands.wield(play, me, name) if play.fight else hands.weapon_called(me.sheet, name)
    if not gun.reload or gun.ammo >= gun.clip:
        raise Refusal("nothing_to_reload", field="weapon")
    play.require(not gun.jammed, "jammed", field="weapon", weapon=gun.name)
    needed = max(HALF, gun.reload - gun.loading)
    halves = min(needed, max(HALF, turn.halves_at_hand(play, me, needed)))
    turn.spend(play, me, halves)
    if halves < needed:
        hands.change(me, key, loading=gun.loading + halves)
        play.emit("reloading", me, rule="A28", weapon=gun.name)
    else:
        hands.change(me, key, ammo=gun.clip, loading=0)
        play.emit("reloaded", me, rule="A28", weapon=gun.name)


def jammed_guns(play: Play, me: Character) -> list[str]:
    guns = hands.arsenal(me.sheet).items()
    return [key for key, gun in guns if gun.jammed and (gun.ready or play.fight is None)]


@action("W1", weapon_field(jammed_guns), FATE, where="anywhere", group="equipment", cost="full")
def clear_jam(play: Play, me: Character, weapon: str | None) -> None:
    """The option `jams`: a BS test clears the weapon, and the clip is lost."""
    jammed = jammed_guns(play, me)
    key = slug(weapon) if weapon else next(iter(jammed), "")
    if key not in jammed:
        raise Refusal("not_jammed", field="weapon" if jammed else "")
    turn.spend(play, me, FULL)
    test = test_of(play, me, "bs", own=True)
    play.foresee(test.odds)
    name = hands.arsenal(me.sheet)[key].name
    tell = telling(play, ("unjammed", "still_jammed"), me, rule="W1", weapon=name)
    if roll_test(play, me, test, "test", tell).success:
        hands.change(me, key, jammed=False, ammo=0, loading=0)
