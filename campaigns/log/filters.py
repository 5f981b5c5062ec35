"""The roll log's filters, for its page, its exports and the API."""

from datetime import date, datetime, time, timedelta
from typing import Any

import django_filters as filters
from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Roll
from campaigns.visibility import Viewer

OUTCOMES = {"success": _("Success"), "failure": _("Failure"), "none": _("Not a test")}
_ISO = ["%Y-%m-%d"]


class _WholeNumberFilter(filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField


class RollFilter(filters.FilterSet):  # type: ignore[misc]
    """Filters a viewer's rolls by what is not veiled. Unknown and hidden ids match alike."""

    character = filters.CharFilter(label=_("Character"), method="by_character")
    scene = filters.CharFilter("card__post__scene__uid", label=_("Scene"))
    fight = filters.CharFilter(label=_("Fight"))
    round = _WholeNumberFilter(label=_("Round"), min_value=0, max_value=10**9)
    purpose = filters.CharFilter(label=_("Purpose"))
    outcome = filters.ChoiceFilter(
        label=_("Outcome"), choices=list(OUTCOMES.items()), method="by_outcome"
    )
    since = filters.DateFilter(label=_("First day"), method="by_day", input_formats=_ISO)
    until = filters.DateFilter(label=_("Last day"), method="by_day", input_formats=_ISO)

    def __init__(self, viewer: Viewer, data: QueryDict) -> None:
        super().__init__(data, viewer.rolls())
        self.viewer = viewer

    @classmethod
    def asked(cls, data: QueryDict) -> dict[str, Any]:
        return {name: data[name] for name in cls.base_filters if data.get(name)}

    def by_character(self, rolls: QuerySet[Roll], name: str, uid: str) -> QuerySet[Roll]:
        known = (*self.viewer.known_personas, *self.viewer.own_personas)
        return rolls.filter(persona__in=[each for each in known if each.uid == uid])

    def by_outcome(self, rolls: QuerySet[Roll], name: str, outcome: str) -> QuerySet[Roll]:
        return rolls.filter(success={"success": True, "failure": False, "none": None}[outcome])

    def by_day(self, rolls: QuerySet[Roll], name: str, day: date) -> QuerySet[Roll]:
        """Filter by a first or last day, in the reader's time zone. Both ends count."""
        day = min(max(day, date(2, 1, 1)), date(9998, 1, 1))  # Its ends must exist in any zone.
        start = datetime.combine(day, time.min, timezone.get_current_timezone())
        if name == "since":
            return rolls.filter(created__gte=start)
        return rolls.filter(created__lt=start + timedelta(days=1))
