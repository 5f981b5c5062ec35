"""Django for a benchmark, kept away from anyone's real data."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
import environ
from django.apps import apps
from django.core.management import call_command
from django.db import connections


def start_django() -> None:
    """On SQLite in a folder that goes at exit. Import models only after this."""
    if apps.ready:
        return
    folder = os.environ["TIRADA_DATA_DIR"] = tempfile.mkdtemp(prefix="tirada-bench-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tirada.settings"
    for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "TIRADA_URL", "TIRADA_DEBUG"):
        os.environ.pop(name, None)
    django.setup()
    call_command("migrate", verbosity=0)


@contextmanager
def database(url: str) -> Iterator[None]:
    """For a while, this process's models read and write another database."""
    settings, connection = connections.settings["default"], connections["default"]
    other = environ.Env.db_url_config(url)
    if "sqlite" in other["ENGINE"]:
        other["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 20}
    connections.settings["default"] = connections.configure_settings({"default": other})["default"]
    del connections["default"]
    try:
        yield
    finally:
        connections["default"].close()
        connections.settings["default"], connections["default"] = settings, connection
