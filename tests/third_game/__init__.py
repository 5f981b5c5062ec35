"""A tiny game that the product knows nothing of: the proof that games plug in."""

from pathlib import Path

import pytest

from campaigns import words
from rules import games
from tests.third_game.duel import Duel

GAME = Duel()
WORDS = Path(__file__).parent / "words"


@pytest.fixture
def registered():
    games.register(GAME)
    words.FOLDERS.append(WORDS)
    words.words.cache_clear()
    yield GAME
    del games.registry()[GAME.key]
    words.FOLDERS.remove(WORDS)
    words.words.cache_clear()
