"""Forms that edit something which others can change while the form is open.

The form carries the values that it showed. What its writer changed is laid over the values as they
are under the lock. Where both have changed, nothing is saved and the writer is told.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from django.forms import BaseForm
from django.http import Http404, HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaigns.access import reason, submitted, submitting
from campaigns.locking import Declined, receipt_key
from campaigns.models import Receipt
from campaigns.story.text.plaintext import plain
from campaigns.visibility import Viewer
from rules.storage import dump
from rules.values import Refusal

Values = dict[str, Any]
LONGEST_SHOWN = 80
_ABSENT: Any = object()


class _ClashError(Exception):
    """Both the writer and someone else have changed a value."""


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def _brief(value: Any) -> Any:
    """A value as it is compared. A browser changes line ends, and a long text needs no copy."""
    if isinstance(value, dict):
        return {key: _brief(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_brief(each) for each in value]
    if isinstance(value, str):
        text = value.replace("\r\n", "\n").strip()
        return _digest(text) if len(text) > LONGEST_SHOWN else text
    return value


def _by_title(rows: list[Values]) -> Values:
    """Rows, keyed by their first value and by which of those with that value each is."""
    seen: Counter[str] = Counter()
    keyed = {}
    for row in rows:
        seen[title := str(_brief(next(iter(row.values()))))] += 1
        keyed[f"{seen[title]}:{title}"] = row
    return keyed


def merge(shown: Any, typed: Any, now: Any) -> Any:
    """The writer's change to one value, made to what it is now. Rows merge field by field."""
    if _brief(typed) in (shown, _brief(now)):
        return now
    if _brief(now) == shown:
        return typed
    three = shown, typed, now
    if all(
        isinstance(rows, list) and all(isinstance(r, dict) and r for r in rows) for rows in three
    ):
        return list(merge(*map(_by_title, three)).values())
    if not all(isinstance(each, dict) for each in three):
        raise _ClashError
    merged = {key: merge(*(each.get(key, _ABSENT) for each in three)) for key in typed | now}
    return {key: value for key, value in merged.items() if value is not _ABSENT}


class Shown:
    """What an editing form showed. `{{ shown }}` puts it in the form, and `save` saves the form.

    `read` fetches the values afresh, in the shape that the form gives them. With no `read`, the
    form makes something new.
    """

    def __init__(
        self, request: HttpRequest, viewer: Viewer, read: Callable[[], Values] | None
    ) -> None:
        self.request, self.viewer, self.new = request, viewer, read is None
        self.read: Callable[[], Values] = lambda: dump(read()) if read else {}
        try:
            self.values: Values = dict(json.loads(request.POST.get("shown") or "{}"))
        except (ValueError, TypeError, RecursionError):
            raise Http404 from None
        self.values = self.values or _brief(self.read())

    def __str__(self) -> str:
        return format_html('<input type="hidden" name="shown" value="{}">', json.dumps(self.values))

    def save(
        self,
        form: BaseForm,
        typed: Callable[[], Values],
        write: Callable[[Values], object],
        *,
        labels: Mapping[str, object] = {},
        if_archived: bool = False,
    ) -> bool:
        """Give `write` the merged values of a valid form. If it is not saved, the form says why."""
        if self.new:
            return submitted(self.request, self.viewer, form, lambda: write(typed()))
        if not form.is_valid():
            return False
        names = {name: field.label for name, field in form.fields.items()} | dict(labels)
        once = self.request.POST.get("once", "")
        key = receipt_key(self.request.user.pk, f"edit:{once}")
        mine: Values = {"campaign": self.viewer.campaign, "key": key}
        try:
            # A merge is safe to repeat, so a form that is sent again is simply saved again.
            with submitting(self.request, self.viewer, once=False, if_archived=if_archived):
                now = self.read()
                if last := Receipt.objects.filter(**mine).first():
                    # After Back, the form shows what it last saved, if nobody has changed that.
                    self.values = _brief(now) if last.result == _digest(_brief(now)) else {}
                write(self._merged(dump(typed()), now, names))
                if once:
                    saved = {"result": _digest(_brief(self.read()))}
                    Receipt.objects.update_or_create(saved, **mine)
        except (Refusal, Declined) as refusal:
            form.add_error(None, reason(self.viewer, refusal))
            return False
        return True

    def _merged(self, typed: Values, now: Values, names: Mapping[str, object]) -> Values:
        merged, clashes = dict(now), []
        for key, value in typed.items():
            try:
                merged[key] = merge(self.values.get(key, _ABSENT), value, now.get(key))
            except _ClashError:
                clashes.append(_tell(str(names.get(key) or key), now.get(key)))
                self.values[key] = _brief(
                    now.get(key)
                )  # Now that they know, they can overwrite it.
            self.values.setdefault(key, _brief(now.get(key)))
        if clashes:
            cause = _(
                "Nothing was saved, because this changed while you were editing: %(changes)s. "
                "Your version is below. Save again to use it instead."
            )
            raise Declined("changed_meanwhile", cause, changes="; ".join(clashes))
        return merged


def _tell(label: str, value: object) -> str:
    """Name a value that changed, and quote it if it is a text or a number."""
    if type(value) not in (str, int) or value == "":
        return label
    text = plain(str(value)) if str(value).startswith("<") else str(value)  # A post is HTML.
    return _("%(label)s, now “%(value)s”") % {"label": label, "value": text}
