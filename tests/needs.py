"""Real parts that a machine may lack."""

import os

import pytest


def needs(present, what):
    """Skips, saying why. In CI every part is there, so a missing one is a failure."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return present
