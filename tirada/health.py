from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from campaigns import sweeps


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Report health: 503 only if this process cannot serve, and not for stopped jobs."""
    try:
        running = sweeps.running()
    except DatabaseError:
        return JsonResponse({"status": "down", "database": "unreachable"}, status=503)
    return JsonResponse(
        {
            "status": "ok" if running else "degraded",
            "database": "ok",
            "jobs": "running" if running else "stopped",
        }
    )
