"""Every error has one shape."""

import logging
from typing import Annotated, Any

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.core.signals import got_request_exception
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from msgspec import Meta, Struct
from rest_framework.exceptions import APIException

from accounts import limits
from campaigns.locking import AccessLost, Declined
from campaigns.models import Campaign

logger = logging.getLogger(__name__)


class Error(Struct):
    code: Annotated[str, Meta(description="Stable: for programs.")]
    detail: Annotated[str, Meta(description="For people, in your language.")]
    field: Annotated[str | None, Meta(description="The field or parameter at fault.")]
    reason: Annotated[str, Meta(description="Stable: why it was `declined`; else the `code`.")]


class ApiError(Exception):
    def __init__(
        self, status: int, code: str, detail: str, field: str = "", wait: int = 0, reason: str = ""
    ) -> None:
        self.status, self.wait = status, wait
        self.error = Error(code, detail, field or None, reason or code)


def invalid(detail: str, field: str = "") -> ApiError:
    return ApiError(400, "invalid", detail, field)


def forbidden(detail: str, field: str = "") -> ApiError:
    return ApiError(403, "forbidden", detail, field)


def not_found(field: str = "") -> ApiError:
    return ApiError(404, "not_found", _("It does not exist, or you may not see it."), field)


def declined(refusal: Declined) -> ApiError:
    return ApiError(409, "declined", str(refusal), reason=refusal.code)


def respond(exception: Exception, context: dict[str, Any]) -> HttpResponse:
    match exception:
        case ApiError():
            problem = exception
        case Http404() | Campaign.DoesNotExist():
            problem = not_found()
        case AccessLost():
            problem = forbidden(_("Your role in this campaign has just changed."))
        case Declined():
            problem = declined(exception)
        case RequestDataTooBig() | TooManyFieldsSent():
            most = {"n": settings.DATA_UPLOAD_MAX_MEMORY_SIZE}
            problem = ApiError(413, "too_large", _("A request can be at most %(n)s bytes.") % most)
        case APIException():
            problem = ApiError(exception.status_code, exception.default_code, str(exception.detail))
        case _ if excess := limits.busy(exception):
            problem = ApiError(503, "busy", excess.message, wait=excess.wait)
        case _:
            logger.exception("Could not answer %s", context["request"].path)
            got_request_exception.send(None, request=context["request"]._request)
            problem = ApiError(500, "server_error", _("Something went wrong on the server."))
    body = msgspec.json.encode(problem.error)
    response = HttpResponse(body, "application/json", problem.status)
    if problem.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if problem.wait:
        response["Retry-After"] = problem.wait
    return response
