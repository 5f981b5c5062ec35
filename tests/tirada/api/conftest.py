import pytest

from tests.tirada.api.bot import Bot


@pytest.fixture
def bot(table):
    return lambda user, **options: Bot(table, user, **options)
