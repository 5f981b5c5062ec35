"""The autopilot: close in and attack, without ever calling on Adrenalina."""

from rules.commands import Act
from rules.extincion import attacks, gear, movement, turns
from rules.extincion.sheet import Character, Play

_WORST_FIRST = ("badly_hurt", "hurt")


def suggest(play: Play, me: Character) -> Act | None:
    done, enemies = me.sheet.done, play.enemies(me)
    if not enemies or me.sheet.down or len(done) >= turns.ACTIONS_A_TURN:
        return None
    if not done and (slug := _worth_drawing(play, me, enemies[0])):
        return Act(me.id, "hold", {"take": slug})
    in_reach = [(foe, arm) for foe in enemies if (arm := attacks.weapon_for(play, me, foe))]
    if in_reach and done.count("attack") < (me.sheet.attacks if me.npc else 1):
        foe, arm = min(in_reach, key=lambda each: _appeal(*each))
        return Act(me.id, "attack", {"target": foe.id, "weapon": arm.slug})
    if not in_reach and "move" not in done:
        return Act(
            me.id, "move", {"to": f"toward:{enemies[0].id}", **_stride(play, me, enemies[0])}
        )
    return None


def _appeal(foe: Character, arm: attacks.Weapon) -> tuple[bool, int]:
    """A sort key that puts first an armed attack, on whoever looks worst hurt."""
    look = foe.actor.look
    hurt = _WORST_FIRST.index(look) if look in _WORST_FIRST else len(_WORST_FIRST)
    return (arm.slug == gear.UNARMED, hurt)


def _worth_drawing(play: Play, me: Character, foe: Character) -> str | None:
    """A weapon that is put away, if it beats bare hands or reaches where none in hand does."""
    now = attacks.weapon_for(play, me, foe)
    if now and now.slug != gear.UNARMED:
        return None
    for arm in attacks.weapons(play, me):
        loaded = not gear.out_of_ammunition(play, arm.item)
        if not arm.item.held and loaded and movement.within(play, me, foe, arm.reach):
            return arm.slug
    return None


def _stride(play: Play, me: Character, foe: Character) -> dict[str, int]:
    """The length of a move, where a shorter one than usual brings the foe within range."""
    ready = (arm for arm in attacks.weapons(play, me) if attacks.is_ready(play, arm))
    reach = max(movement.BANDS[arm.reach] for arm in ready)
    metres = int((play.distance(me, foe) or 0) - reach) + 1
    return {"metres": metres} if reach >= movement.MOVE > metres else {}
