"""What mail and webhooks share: a notice is claimed, sent, and only then marked as sent."""

import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import TypeVar

from django.db.models import F, Max, QuerySet
from django.utils import timezone

from campaigns.models import Notice

T = TypeVar("T")
CLAIM = timedelta(minutes=10)
"""If the worker dies while it sends, the notice falls due again after this."""
TRIES = 12
SECONDS_A_SWEEP = 15


def due() -> QuerySet[Notice]:
    return Notice.objects.filter(due__lte=timezone.now())


def time_limited(work: Iterable[T]) -> Iterator[T]:
    """Yield items until the sweep's time is up, so that a slow server delays no other work."""
    stop = time.monotonic() + SECONDS_A_SWEEP
    for each in work:
        yield each
        if time.monotonic() > stop:
            return


def mark_sent(notices: Iterable[Notice]) -> None:
    Notice.objects.filter(pk__in=[each.pk for each in notices]).update(
        due=None, sent=timezone.now()
    )


def drop(notices: Iterable[Notice]) -> None:
    Notice.objects.filter(pk__in=[each.pk for each in notices]).update(due=None)


def count_failure(notices: QuerySet[Notice]) -> timedelta:
    """Count a failure, and return the wait: a minute, doubling. `TRIES` of them outlast a day."""
    failures = notices.aggregate(most=Max("failures"))["most"] or 0
    notices.update(failures=F("failures") + 1)
    notices.filter(failures__gte=TRIES).update(due=None)
    return timedelta(minutes=1 << failures)
