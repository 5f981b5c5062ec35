import pytest

from tests.tirada.backups.campaign import furnish, packed


@pytest.fixture(autouse=True)
def folders(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"


@pytest.fixture
def fighters(group, dice):
    return furnish(group, dice)


@pytest.fixture
def backup(group, fighters):
    return packed(group.campaign)
