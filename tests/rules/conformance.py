"""What must hold for any game, checked over random legal play."""

import random
import string

import msgspec
from msgspec.structs import replace

from campaigns.words import words
from rules import autopilot, engine, storage, views
from rules.commands import Answer, End
from rules.dice import Scripted, Seeded
from rules.events import veil_event
from rules.values import Phrase

LANGUAGES = ("en", "es")


def assert_worded(game, text):
    """A phrase or `@word` exists in both languages, and its blanks can be filled."""
    for language in LANGUAGES:
        said = words(game.key, language)
        if isinstance(text, Phrase):
            assert text.key in said.texts, text
        assert "@" not in said.say(text), text


def assert_event_worded(game, event):
    for language in LANGUAGES:
        said = words(game.key, language)
        for shown in (event, veil_event(event)):
            sentence = said.event(shown)
            assert not sentence.startswith(("event.", "veiled.")), sentence
            assert "@" not in sentence, sentence
    for figure in (*event.figures, *(event.roll.figures if event.roll else ())):
        assert_worded(game, figure.label)
    if roll := event.roll:
        assert_worded(game, f"@purpose.{roll.purpose}")
        assert_worded(game, roll.label)
        for offer in roll.offers:
            assert_worded(game, f"@offer.{offer}")
    assert event.rule in ("", *game.rules), event


def blanks(pattern):
    return {name for _, name, _, _ in string.Formatter().parse(pattern) if name}


def random_fight(game, seed, whim=0.6):
    """Yields each state of a fight with random options, standing orders and actions."""
    chooser = random.Random(seed)
    options = {field.key: chooser.random() < 0.5 for field in game.options if field.kind == "bool"}
    state = autopilot.skirmish(game, seed, options)
    orders = [field for field in game.standing if field.choices]
    actors = tuple(
        replace(actor, standing={f.key: chooser.choice(f.choices).value for f in orders})
        for actor in state.actors
    )
    state = began = replace(state, actors=actors)
    events = []
    for outcome in autopilot.fight(state, Seeded(seed), chooser, whim):
        if not outcome.resumed:
            began, events = state, []
        events += outcome.events
        state = outcome.state
        check_outcome(game, began, outcome, events)
        yield outcome
    dice = Seeded(seed)
    outcome = engine.resolve(state, End(), dice)
    events = list(outcome.events)
    while pending := outcome.state.pending:
        yield outcome
        choice = chooser.choice(pending.question.choices).value
        outcome = engine.resolve(outcome.state, Answer(pending.question.owner, choice), dice)
        events += outcome.events
    check_outcome(game, state, outcome, events)
    yield outcome


def check_outcome(game, began, outcome, events):
    state = outcome.state
    assert storage.load_state(storage.dump(state)) == state
    assert storage.load_events(storage.dump(outcome.events)) == outcome.events
    logged = {event.roll.key for event in events if event.roll}
    assert {key.rpartition(":")[0] for key in outcome.faces} <= logged, "a die is not in the log"
    again = engine.resolve(began, outcome.command, Scripted([]), outcome.faces)
    assert msgspec.json.encode(again.state) == msgspec.json.encode(state)
    assert list(again.events) == events
    for event in outcome.events:
        assert_event_worded(game, event)
    for question in state.questions:
        for text in (question.prompt, *(choice.label for choice in question.choices)):
            assert_worded(game, text)
    for actor in (*state.actors, *views.view(state).actors):
        for text in (*game.conditions(actor), game.turn_left(actor), game.rank_label(actor)):
            assert_worded(game, text)
    for actor in state.actors:
        current, most = game.health(actor.sheet)
        assert 0 <= current <= most
        assert game.is_down(game.veil(actor.sheet)) == game.is_down(actor.sheet)
