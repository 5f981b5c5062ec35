"""Discord's side of a webhook: its addresses, its markup and its limits."""

import json
import re
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

API = "https://discord.com/api/webhooks/"
LENGTH = 2000
PAUSE = 2.0
"""Seconds between messages: a channel takes 30 a minute."""

_ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api/(?:v\d{1,2}/)?webhooks/"
    r"(\d{1,24}/[\w-]{1,120})/?(\?thread_id=\d{1,24})?",
    re.ASCII,
)
_NO_PREVIEWS = 1 << 2


@dataclass
class Answer:
    status: int
    """0 when Discord could not be reached."""
    pause: float = PAUSE


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def path_of(address: str) -> str:
    """What follows `API` in a webhook's address; nothing for any other address."""
    match = _ADDRESS.fullmatch(address)
    return match[1] + (match[2] or "") if match else ""


def escape(text: str) -> str:
    """Escape users' text, so that it makes no markup, lists or mentions."""
    text = re.sub(r"([\\*_~`|<>\[\]#-])", r"\\\1", text)
    return text.replace("@", "@\u200b")


def length(text: str) -> int:
    """A text's length in UTF-16 units, the stricter way to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: max(0, limit - 1) * 2]
    return kept.decode("utf-16-le", "ignore").rstrip("\\") + "…"


def send(path: str, content: str) -> Answer:
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
    headers = {"Content-Type": "application/json", "User-Agent": "Tirada"}
    request = Request(API + path, json.dumps(message).encode(), headers)
    try:
        response = build_opener(_NoRedirects).open(request, timeout=10)
    except HTTPError as refusal:
        response = refusal
    except (OSError, HTTPException):
        return Answer(0)
    with response:
        asked = [response.headers.get("Retry-After")]
        if response.headers.get("X-RateLimit-Remaining") == "0":
            asked.append(response.headers.get("X-RateLimit-Reset-After"))
        return Answer(response.status, max(PAUSE, *map(_seconds, asked)))


def _seconds(header: str | None) -> float:
    return min(float(header), 86400) if re.fullmatch(r"\d+(\.\d+)?", header := header or "") else 0
