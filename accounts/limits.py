"""How large a request may be, and how many one person may make in a minute, by page and API.

Counts are in Redis if there is one, so that web processes share them. Without it, or while it is
away, each process counts by itself.
"""

import ipaddress
import logging
import threading
import time
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger(__name__)

WINDOW = 60
REDIS_TIMEOUT, REDIS_REST = 0.25, 15
_READS = ("GET", "HEAD", "OPTIONS")


@dataclass
class Excess:
    message: str
    wait: int


class Counts:
    """Each key's requests in the minute that began with its first."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._windows: dict[str, tuple[int, float]] = {}
        self._tidied = self._redis_failed = 0.0

    def add(self, key: str) -> tuple[int, float]:
        """The count so far, and the seconds that its minute has left."""
        now = time.time()
        # Kept even while Redis answers, so that losing it hands nobody a fresh minute.
        here = self._add_here(key, now)
        if not settings.REDIS_URL or now < self._redis_failed + REDIS_REST:
            return here
        from redis import RedisError

        try:
            steps = _redis(settings.REDIS_URL).pipeline()
            steps.set(key, 0, ex=WINDOW, nx=True)
            steps.incr(key)
            steps.pttl(key)
            _new, count, left = steps.execute()
        except (RedisError, OSError) as error:
            logger.warning("Counting requests without Redis for a while: %s", error)
            self._redis_failed = now
            return here
        return count, left / 1000

    def _add_here(self, key: str, now: float) -> tuple[int, float]:
        with self._lock:
            if abs(now - self._tidied) > WINDOW:
                self._windows = {k: each for k, each in self._windows.items() if each[1] > now}
                self._tidied = now
            count, ends = self._windows.get(key, (0, now))
            if not now < ends <= now + WINDOW:
                count, ends = 0, now + WINDOW
            self._windows[key] = (count + 1, ends)
        return count + 1, ends - now


@cache
def _redis(url: str) -> "Redis":
    from redis import ConnectionPool, Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    pool = ConnectionPool.from_url(
        url,
        socket_timeout=REDIS_TIMEOUT,
        socket_connect_timeout=REDIS_TIMEOUT,
        retry=Retry(NoBackoff(), 0),
    )
    # Two threads may both get here. A client that owned its pool would close it when dropped,
    # under the pipeline that is using it.
    return Redis(connection_pool=pool)


counts = Counts()


def address(request: HttpRequest) -> str:
    """Where a visitor is. Only what our own proxies added to `X-Forwarded-For` is believed."""
    peer = request.META.get("REMOTE_ADDR", "")
    hops = [*request.META.get("HTTP_X_FORWARDED_FOR", "").split(","), peer]
    try:
        found = ipaddress.ip_address(hops[-1 - settings.ALLAUTH_TRUSTED_PROXY_COUNT].strip())
    except (IndexError, ValueError):
        return str(peer)
    if isinstance(found, ipaddress.IPv4Address):
        return str(found)
    # One home has a whole /64.
    return str(found.ipv4_mapped or ipaddress.ip_network((int(found), 64), strict=False))


def count(request: HttpRequest) -> Excess | None:
    kind = "reads" if request.method in _READS else "writes"
    most = settings.LIMITS[f"{kind}_a_minute"]
    made, left = counts.add(f"tirada:{kind}:{request.user.pk or address(request)}")
    if made <= most:
        return None
    wait = max(1, ceil(left))
    if kind == "reads":
        text = _("The limit is %(most)s requests a minute. Try again in %(wait)s s.")
    else:
        text = _("The limit is %(most)s changes a minute. Nothing was done: try in %(wait)s s.")
    return Excess(text % {"most": most, "wait": wait}, wait)


def busy(error: Exception) -> Excess | None:
    """SQLite has one writer at a time, and a huge restore can outlast the others' wait."""
    if not getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
        return None
    return Excess(_("A long job is holding the database. Try again in a minute."), 60)


def largest_upload() -> int:
    """In bytes, with room for the form around the file, and for a zip's own index."""
    most: int = max(settings.LIMITS[f"{kind}_bytes"] for kind in ("backup", "image", "roster"))
    return most + 32 * 2**20


class RequestLimits(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Django bounds every body but a file, which it writes to disk before any view sees it."""
        size = request.headers.get("Content-Length", "")
        upload = request.content_type == "multipart/form-data" and size.isdecimal()
        if not upload or float(size) <= largest_upload():
            return None
        return render(request, "accounts/too_large.html", {"limits": settings.LIMITS}, status=413)

    def process_view(self, request: HttpRequest, view: Any, *route: Any) -> HttpResponse | None:
        counted_later = getattr(getattr(view, "cls", None), "limits_itself", False)
        if counted_later or request.path == "/healthz" or not (excess := count(request)):
            return None
        return _try_again(request, 429, _("Too fast"), excess)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        excess = busy(error)
        return _try_again(request, 503, _("The site is busy"), excess) if excess else None


def _try_again(request: HttpRequest, status: int, title: str, excess: Excess) -> HttpResponse:
    if request.headers.get("HX-Request"):  # The page, and what was typed in it, stays put.
        response = HttpResponse(excess.message, "text/plain; charset=utf-8", status)
    else:
        context = {"title": title, "message": excess.message, "kept": _kept(request)}
        response = render(request, "accounts/try_again.html", context, status=status)
    response["Retry-After"] = excess.wait
    return response


def _kept(request: HttpRequest) -> list[tuple[str, str]]:
    """A refused form's values, to be sent again. One with a password is not worth echoing."""
    if any("password" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]
