"""The suite's settings when `REDIS_URL` is set: parallel workers must not share rate limits."""

import os

from tests.settings import *  # noqa: F403
from tests.settings import CACHES

_worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
CACHES["default"]["LOCATION"] = f"{os.environ['REDIS_URL'].rpartition('/')[0]}/{_worker + 1}"
