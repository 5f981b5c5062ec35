from datetime import date

from django import template
from django.conf import settings
from django.utils import dateformat
from django.utils.translation import gettext as _

from campaigns import pieces
from campaigns.group import forms

register = template.Library()
register.filter(forms.game_name)
register.filter(pieces.moment)


@register.filter
def tagline(system: str) -> str:
    return forms.game_words(system).get("tagline")


@register.filter
def day(when: date) -> str:
    return dateformat.format(when, _("j M"))


@register.simple_tag
def signups_are_open() -> bool:
    return bool(settings.SIGNUPS_OPEN)


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each in its own words, so that a lost reader finds theirs."""
    return list(settings.LANGUAGES)
