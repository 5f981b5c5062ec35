"""The cache of the production shape. It holds rate limits, and nothing that must not be lost."""

import logging
import time
from contextlib import suppress
from functools import partial
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

RETRY_SECONDS = 5

logger = logging.getLogger(__name__)


def _or_locally(name: str) -> Any:
    def method(self: "RedisOrLocal", *args: Any, **kwargs: Any) -> Any:
        locally = partial(getattr(self.local, name), *args, **kwargs)
        if time.monotonic() >= RedisOrLocal.away_until:
            try:
                answer = getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, so each process counts its own limits: %s", error)
                RedisOrLocal.away_until = time.monotonic() + RETRY_SECONDS
            else:
                with suppress(ValueError):  # From `incr`, for a key that only Redis has.
                    locally()  # So that losing Redis hands nobody a fresh allowance.
                return answer
        return locally()

    return method


class RedisOrLocal(RedisCache):
    """A Redis cache that falls back on this process's memory while Redis is away."""

    away_until = 0.0

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.local = LocMemCache("while-redis-is-away", {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    add = _or_locally("add")
    clear = _or_locally("clear")
    delete = _or_locally("delete")
    delete_many = _or_locally("delete_many")
    get = _or_locally("get")
    get_many = _or_locally("get_many")
    has_key = _or_locally("has_key")
    incr = _or_locally("incr")
    set = _or_locally("set")
    set_many = _or_locally("set_many")
    touch = _or_locally("touch")
