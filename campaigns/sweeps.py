"""What every sweep over due work shares."""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.utils import timezone

from campaigns.models import Pulse

T = TypeVar("T")
BATCH = 200
RETRY_AFTER = timedelta(minutes=5)

logger = logging.getLogger(__name__)


def sweep(
    name: str, due: Iterable[T], work: Callable[[T], object], postpone: Callable[[T], object]
) -> None:
    """Do `work` on each due item. One that fails is postponed, so that it cannot block the rest."""
    for each in due:
        try:
            work(each)
        except Exception:
            logger.exception("The %s sweep failed on %s", name, each)
            postpone(each)
    Pulse.objects.bulk_create(
        [Pulse(sweep=name, at=timezone.now())],
        update_conflicts=True,
        update_fields=["at"],
        unique_fields=["sweep"],
    )


def running() -> bool:
    patience = timedelta(seconds=settings.SWEEP_SECONDS * 12)
    return Pulse.objects.filter(at__gte=timezone.now() - patience).exists()
