import pytest

from tests.tirada.backups.campaign import furnish, packed


@pytest.fixture(autouse=True)
def folders(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"


@pytest.fixture
def fighters(table, dice):
    return furnish(table, dice)


@pytest.fixture
def backup(table, fighters):
    return packed(table.campaign)
