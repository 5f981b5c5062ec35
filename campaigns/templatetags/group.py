from django import template
from django.conf import settings

from campaigns.group import forms

register = template.Library()
register.filter(forms.game_name)


@register.filter
def tagline(system: str) -> str:
    return forms.game_words(system).get("tagline")


@register.simple_tag
def signups_are_open() -> bool:
    return bool(settings.SIGNUPS_OPEN)


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each in its own words, so that a lost reader finds theirs."""
    return list(settings.LANGUAGES)
