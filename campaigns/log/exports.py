"""The roll log as a file, streamed a batch at a time."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import tzinfo

import msgspec
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.preferences import localized
from campaigns.log.entries import RollEntry, in_batches
from campaigns.models import Roll
from campaigns.visibility import Viewer

TYPES = {"csv": "text/csv", "jsonl": "application/x-ndjson"}
COLUMNS = (
    *("id", "created", "character", "character_name", "player", "purpose", "label", "formula"),
    *("faces", "total", "target", "modifiers", "modifiers_add_to", "success", "degrees", "rule"),
    *("hidden", "private", "automatic", "imported", "rerolled", "rejudged", "voided"),
    *("void_kind", "voided_by", "void_reason", "superseded_by"),
    *("post", "scene", "fight", "round", "url"),
)
_RUNNABLE = re.compile(r"(^|[,;\t\r\n])(?=[\s\"]*[-=+@－＝＋＠])")


def download(
    request: HttpRequest, viewer: Viewer, rolls: QuerySet[Roll], kind: str, delimiter: str = ","
) -> StreamingHttpResponse:
    batches = localized(in_batches(viewer, rolls, request.build_absolute_uri("/")[:-1]))
    if kind == "csv":
        body = _csv(batches, timezone.get_current_timezone(), delimiter)
    else:
        body = (msgspec.json.Encoder().encode_lines(batch) for batch in batches)
    name = f"{slugify(viewer.campaign.name) or 'tirada'}-rolls.{kind}"
    return StreamingHttpResponse(
        body,
        content_type=f"{TYPES[kind]}; charset=utf-8",
        headers={"Content-Disposition": str(content_disposition_header(True, name))},
    )


def _csv(batches: Iterable[list[RollEntry]], zone: tzinfo, delimiter: str) -> Iterator[bytes]:
    # Without the byte order mark, Excel reads UTF-8 as Windows-1252.
    yield f"\ufeff{delimiter.join(COLUMNS)}\r\n".encode()
    for batch in batches:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(_cells(entry, zone) for entry in batch)
        yield text.getvalue().encode()


def _cells(entry: RollEntry, zone: tzinfo) -> list[object]:
    void = entry.void
    values = msgspec.structs.asdict(entry) | {
        "created": entry.created.astimezone(zone).isoformat(timespec="seconds"),
        # Bars, because a spreadsheet would take "3 4" or "3,4" for a date or a number.
        "faces": " | ".join(map(str, entry.faces)),
        "modifiers": " | ".join(f"{each.label} {each.value:+d}" for each in entry.modifiers),
        "void_kind": void and void.kind,
        "voided_by": void and void.by,
        "void_reason": void and void.reason,
        "superseded_by": void and void.superseded_by,
    }
    return [_escape_formulas(values[column]) for column in COLUMNS]


def _escape_formulas(value: object) -> object:
    """Text that no spreadsheet will run, even one that splits rows at the other separator."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    return _RUNNABLE.sub(r"\1'", value)
