"""What the GM does to a character by hand."""

from msgspec.structs import replace

from rules.extincion import checks, gear, harm
from rules.extincion.damage import amount_of
from rules.extincion.sheet import Character, Condition, Play, Prosthesis
from rules.fields import MOST_ROWS
from rules.state import Choice
from rules.values import Refusal

CONDITIONS = {"limping": "X12", "battered": "X12", "panic": "X6", "burning": "X11"}


def _require_standing(me: Character) -> None:
    if me.sheet.down:
        raise Refusal("target_down", name=me.name)


def damage(play: Play, me: Character, amount: str, ignore_armour: bool) -> None:
    """X10: a fall, a blast, the cold."""
    _require_standing(me)
    play.reveal(me)
    dealt, roll = amount_of(play, me, amount, "damage")
    play.emit("harmed", me, rule="X10", roll=roll and replace(roll, secret=False), n=dealt)
    harm.suffer(play, me, dealt, armour=not ignore_armour)


def heal(play: Play, me: Character, amount: str) -> None:
    """X12: healing gets the incapacitated up without their d6."""
    play.require(not me.sheet.dead, "dead", name=me.name)
    given, roll = amount_of(play, me, amount, "recovery")
    gain = min(given, me.sheet.max_hp - me.sheet.hp)
    me.set(hp=me.sheet.hp + gain, dead=me.sheet.dead and not gain)
    secret = ("n", "left") if me.npc else ()
    play.emit("healed", me, rule="X12", roll=roll, secret=secret, n=gain, left=me.sheet.hp)


def ongoing_damage(play: Play, me: Character) -> None:
    """X11: acid, fire."""
    _require_standing(me)
    if me.sheet.burning and play.fight:
        raise Refusal("already_burning", name=me.name)
    play.reveal(me)
    harm.ignite(play, me)


def worn_armour(play: Play, me: Character) -> list[Choice]:
    pieces = gear.by_slug(me.sheet.armour).items()
    return [Choice(slug, each.name) for slug, each in pieces if each.points < each.max_points]


def restore_armour(play: Play, me: Character, piece: str | None, points: int | None) -> None:
    """X10: restore armour: all of it, unless told which piece or how much."""
    worn = [each.value for each in worn_armour(play, me) if not piece or each.value == piece]
    if not worn:
        raise Refusal("nothing_to_repair", field="piece")
    pieces, restored = gear.by_slug(me.sheet.armour), 0
    for slug in worn:
        missing = pieces[slug].max_points - pieces[slug].points
        gain = missing if points is None else min(missing, points - restored)
        pieces[slug] = replace(pieces[slug], points=pieces[slug].points + gain)
        restored += gain
    me.set(armour=tuple(pieces.values()))
    play.emit("armour_restored", me, rule="X10", secret=("n",) if me.npc else (), n=restored)


def impose(play: Play, me: Character, condition: str | None, other: str) -> None:
    """X6, X12: a condition of the rules, or one of the GM's own."""
    if other:
        if len(me.sheet.conditions) >= MOST_ROWS:
            raise Refusal("list", field="other", name="@field.conditions", high=MOST_ROWS)
        me.set(conditions=tuple(dict.fromkeys((*me.sheet.conditions, Condition(other)))))
        play.emit("condition_began", me, name=other)
    elif not condition:
        raise Refusal("required", field="other", name="@field.condition")
    if condition:
        checks.require_player(me)
        if condition == "panic" and play.fight is None:
            raise Refusal("only_in_a_fight", field="condition")
        me.set(**{condition: True})
        play.emit("condition_began", me, rule=CONDITIONS[condition], name=f"@condition.{condition}")


def liftable(play: Play, me: Character) -> list[Choice]:
    own = gear.by_slug(me.sheet.conditions, reserved=CONDITIONS)
    return [
        *(Choice(key, f"@condition.{key}") for key in CONDITIONS if getattr(me.sheet, key)),
        *(Choice(slug, each.name) for slug, each in own.items()),
    ]


def lift(play: Play, me: Character, condition: str | None) -> None:
    """X12: end a disadvantage, or any other condition."""
    lifted = next((c for c in liftable(play, me) if not condition or c.value == condition), None)
    if lifted is None:
        raise Refusal("nothing_to_lift", field="condition")
    own = gear.by_slug(me.sheet.conditions, reserved=CONDITIONS)
    if own.pop(lifted.value, None):
        me.set(conditions=tuple(own.values()))
    else:
        me.set(**{lifted.value: False})
    play.emit("condition_ended", me, rule=CONDITIONS.get(lifted.value, ""), name=str(lifted.label))


def missing_limbs(play: Play, me: Character) -> list[Choice]:
    return [Choice(lost.limb, f"@limb.{lost.limb}") for lost in me.sheet.lost_limbs]


def fit_prosthesis(play: Play, me: Character, limb: str | None, name: str) -> None:
    """X12: a prosthesis ends a lost limb's disadvantage."""
    lost = next((each for each in me.sheet.lost_limbs if not limb or each.limb == limb), None)
    if lost is None:
        raise Refusal("no_limb_missing", field="limb")
    me.set(
        lost_limbs=tuple(each for each in me.sheet.lost_limbs if each != lost),
        prostheses=(*me.sheet.prostheses, Prosthesis(name or "@item.prosthesis", lost.limb)),
    )
    play.emit("prosthesis_fitted", me, rule="X12", limb=f"@limb.{lost.limb}")
