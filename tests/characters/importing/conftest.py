import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its reader's language active."""
    with translation.override("en"):
        yield
