"""A tiny game that the product knows nothing of: the proof that games plug in."""

import pytest

from campaigns import words
from rules import games
from tests.third_game.duel import GAME


@pytest.fixture
def registered():
    games.register(GAME)
    words.words.cache_clear()
    yield GAME
    del games.registry()[GAME.key]
    words.words.cache_clear()
