"""The reaction to being hit: dodge (A26) or parry (A27)."""

from msgspec.structs import replace

from rules.deathwatch.character.entries import Weapon
from rules.deathwatch.forms import action
from rules.deathwatch.rolling.checks import Test, test_of
from rules.deathwatch.rolling.rolls import roll_test, telling
from rules.deathwatch.sheet import Character, Play
from rules.deathwatch.turns.turn import can_react
from rules.events import Figure
from rules.state import Choice
from rules.values import Refusal, phrase

_BALANCE = {"": 0, "balanced": 10, "unbalanced": -10}
_FATE_PLANS = {"never": "never", "always": "rescue", "ask": "ask_if_failed"}
_TOLD = {"dodge": ("dodged", "dodge_failed"), "parry": ("parried", "parry_failed")}


@action("A26", when="reaction", group="defence", cost="reaction")
def dodge(play: Play, me: Character) -> None:
    """A26: it answers the question that `defend` asks, and means nothing without one."""
    raise Refusal("nothing_to_react_to")


@action("A27", when="reaction", group="defence", cost="reaction")
def parry(play: Play, me: Character) -> None:
    """A27: it answers the question that `defend` asks, and means nothing without one."""
    raise Refusal("nothing_to_react_to")


def defences(play: Play, me: Character, against: Weapon) -> dict[str, Test]:
    sheet = me.sheet
    guard = [Figure("@action.guarded_attack", 10, "A2")] if sheet.stance == "guarded" else []
    tests = {"dodge": test_of(play, me, "dodge", guard)}
    if against.melee or (sheet.parries_shots and not against.blast):
        blades = [w.balance for w in sheet.weapons if w.ready and w.melee and w.balance in _BALANCE]
        if blades:
            best = max(blades, key=_BALANCE.__getitem__)
            balance = Figure(f"@balance.{best}", _BALANCE[best], "W1")
            tests["parry"] = test_of(play, me, "ws", [*guard, balance], also="parry")
    return tests


def defend(play: Play, me: Character, attacker: Character, weapon: Weapon, hits: int) -> int:
    """C5: `me` may spend this round's reaction. Gives the hits that still land."""
    order = play.standing(me, "defence")
    if not can_react(me.sheet) or (order == "never" and play.unanswered):
        return hits
    tests = defences(play, me, weapon)
    likelier = max(tests, key=lambda key: tests[key].chance)
    standing = {"ask": None, "never": "none"}.get(order, order if order in tests else likelier)
    choices = [
        Choice(key, phrase(f"ask.{key}", chance=round(test.chance * 100)))
        for key, test in tests.items()
    ]
    choice = play.ask(
        me,
        "defence",
        phrase("ask.defence", attacker=attacker.name, weapon=weapon.name, n=hits),
        (*choices, Choice("none", "@ask.none")),
        default=likelier,
        standing=standing,
    )
    if choice == "none":
        return hits
    me.set(reaction=False, aim=0, watch=None)
    test = replace(tests[choice], plan=_FATE_PLANS[play.standing(me, "fate_defence")])
    tell = telling(play, _TOLD[choice], me, rule="A26" if choice == "dodge" else "A27")
    roll = roll_test(play, me, test, choice, tell)
    if not roll.success:
        return hits
    more = (roll.degrees or 0) if choice == "dodge" and play.option("dodge_bursts") else 0
    return max(0, hits - 1 - more)
