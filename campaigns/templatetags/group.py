from datetime import date, datetime

from django import template
from django.conf import settings
from django.utils import dateformat
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from campaigns.group import forms

register = template.Library()
register.filter(forms.game_name)


@register.filter
def tagline(system: str) -> str:
    return forms.game_words(system).get("tagline")


@register.filter
def day(when: date) -> str:
    return dateformat.format(when, _("j M"))


@register.filter(expects_localtime=True)
def moment(when: datetime) -> str:
    """The day and time. The pattern is translated, since Spanish has its months in lower case."""
    return dateformat.format(when, _("D j M, H:i"))


@register.simple_tag
def signups_are_open() -> bool:
    return bool(settings.SIGNUPS_OPEN)


@register.simple_tag(takes_context=True)
def after_login(context: template.Context) -> str:
    """The query that brings a visitor back to a campaign or an invitation, or takes them on."""
    request = context["request"]
    here = request.path if context.get("viewer") or context.get("invitation") else ""
    onward = here or context.get("redirect_field_value")
    return f"?{urlencode({'next': onward})}" if onward else ""


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each in its own words, so that a lost reader finds theirs."""
    return list(settings.LANGUAGES)
