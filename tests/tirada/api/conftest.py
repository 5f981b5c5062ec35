import pytest

from tests.tirada.api.bot import Bot


@pytest.fixture
def bot(group):
    return lambda user, **options: Bot(group, user, **options)
