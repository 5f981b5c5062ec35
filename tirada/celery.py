"""The Celery app. Beat only says "look now": what is due is in the database."""

import os
from typing import Any

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tirada.settings")

app = Celery("tirada")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def schedule_sweeps(sender: Celery, **_: Any) -> None:
    """Put every task named `sweep_…` on the beat. One that waits too long is dropped."""
    sender.loader.import_default_modules()
    for name in sender.tasks:
        if name.rpartition(".")[2].startswith("sweep_"):
            sender.conf.beat_schedule[name] = {
                "task": name,
                "schedule": settings.SWEEP_SECONDS,
                "options": {"expires": max(60, settings.SWEEP_SECONDS * 3)},
            }


app.on_after_finalize.connect(schedule_sweeps)
