"""A small table to play on. Everyone has 40 in everything (bonuses of 4) and 20 wounds."""

import pytest
from msgspec.structs import replace

from campaigns.words import words
from rules import engine, storage, views
from rules.commands import Act, Answer, Create, Elapse, EndTurn, Start
from rules.deathwatch import GAME
from rules.deathwatch.sheet import CHARACTERISTICS
from rules.dice import Scripted
from rules.fields import clean
from rules.values import Refusal
from tests.rules.conformance import assert_event_worded, assert_worded

RIFLE = {"name": "Rifle", "damage": "1d10+3", "range": 100, "semi": 3, "full": 6, "clip": 30}
SWORD = {"name": "Sword", "damage": "1d10"}
USUAL = dict.fromkeys(CHARACTERISTICS, 40) | {
    "max_wounds": 20,
    "max_fate": 0,
    "weapons": [RIFLE, SWORD],
}
HOUR, DAY = 3600, 86400


def pc(x=0, y=0, *, standing=None, player=True, hidden=False, **sheet):
    """Nobody reacts unless the test gives a standing order, which keeps the scripts short."""
    return (x, y), {"defence": "never"} | (standing or {}), player, hidden, USUAL | sheet


def npc(x=1, y=0, **more):
    return pc(x, y, player=False, **more)


class Bench:
    def __init__(self, options=None, **cast):
        options = storage.dump(clean(GAME.options, options or {}))
        self.state = engine.new_state("deathwatch", options=options)
        for key, (at, standing, player, hidden, values) in cast.items():
            self.do(Create(key, key, player, values, hidden))
            self.mark(key, at=at, standing=standing)

    def mark(self, key, **changes):
        actors = tuple(replace(a, **changes) if a.id == key else a for a in self.state.actors)
        self.state = replace(self.state, actors=actors)

    def do(self, command, dice=(), faces=None):
        """The script must hold exactly the dice that the command throws."""
        script = Scripted(dice)
        self.last = engine.resolve(self.state, command, script, faces)
        assert not script.unused
        if not self.last.resumed:
            self.before = self.state
        self.state, self.events = self.last.state, self.last.events
        assert storage.load_state(storage.dump(self.state)) == self.state
        for event in self.events:
            assert_event_worded(GAME, event)
        return self

    def act(self, actor, action, *dice, **args):
        return self.do(command(actor, action, **args), dice)

    def gm(self, actor, action, *dice, **args):
        return self.act(actor, action, *dice, leave=True, **args)

    def answer(self, actor, choice, *dice):
        return self.do(Answer(actor, choice), dice)

    def end_turn(self, *dice):
        return self.do(EndTurn(), dice)

    def until(self, actor):
        """Pass turns until `actor`'s next one."""
        self.end_turn()
        while self.acting != actor:
            self.end_turn()
        return self

    def wait(self, seconds, *dice):
        return self.do(Elapse(seconds), dice)

    def tempt(self, roll, offer, *dice):
        """Press a button on the last card."""
        assert offer in roll.offers
        again = replace(self.last.command, answers=self.last.command.answers | {roll.key: offer})
        self.state = self.before
        return self.do(again, dice, self.last.faces)

    def refusal(self, actor, action, **args):
        """With no dice to throw, a refusal that came after one would show as another code."""
        with pytest.raises(Refusal) as caught:
            engine.resolve(self.state, command(actor, action, **args), Scripted([]))
        assert_worded(GAME, caught.value.phrase)
        return caught.value.code

    def odds(self, actor, action, **args):
        return views.preview(self.state, command(actor, action, **args))

    def target(self, actor, action="standard_attack", **args):
        return self.odds(actor, action, **args).target

    def __getitem__(self, key):
        return self.state.actor(key).sheet

    def at(self, key):
        return self.state.actor(key).at

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    def forecast(self, key):
        phrases = GAME.forecast(self.state.actor(key), self.state.options)
        for each in phrases:
            assert_worded(GAME, each)
        return [words("deathwatch", "en").say(each) for each in phrases]

    @property
    def acting(self):
        return self.state.acting[0].id

    @property
    def rolls(self):
        return [event.roll for event in self.events if event.roll]

    @property
    def locations(self):
        hits = (event for event in self.events if event.kind in ("wounded", "unharmed"))
        return [event.terms["location"].removeprefix("@location.") for event in hits]


def command(actor, action, **args):
    extras = ("modifier", "label", "leave", "overrule", "asked")
    flags = {key: args.pop(key) for key in extras if key in args}
    return Act(actor, action, args, **flags)


def camp(options=None, **cast):
    """Outside a fight."""
    bench = Bench(options, **cast)
    for key in cast:
        bench.mark(key, at=None)
    return bench


def fight(options=None, *, mapped=True, surprised="", **cast):
    """The cast acts in the order given."""
    faces = [10 - n * (9 // len(cast)) for n in range(len(cast))]
    return Bench(options, **cast).do(Start(mapped=mapped, surprised=surprised), faces)


def assert_nothing_is_negative(sheet):
    numbers = GAME.values(sheet)
    assert all(value >= 0 for value in numbers.values() if isinstance(value, int)), numbers
    assert sheet.fate <= sheet.max_fate
    assert all(0 <= weapon.ammo <= weapon.clip for weapon in sheet.weapons)
    assert sum(item.hands for item in (*sheet.weapons, *sheet.gear) if item.ready) <= sheet.hands
