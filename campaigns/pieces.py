"""What a page repeats by the dozen (posts, cards, combatants, actions) is drawn by Jinja.

Django's own engine takes several times as long over the same markup. A piece is a file
`templates/<name>.jinja`, and sees only the values that it is given.
"""

from datetime import datetime
from functools import cache
from typing import Any

import jinja2
from django.conf import settings
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince, timeuntil
from django.utils.translation import get_language, gettext, trans_real


def draw(name: str, /, **values: Any) -> SafeString:
    template = _environment(get_language() or settings.LANGUAGE_CODE).get_template(f"{name}.jinja")
    return mark_safe(template.render(values))


def moment(when: datetime) -> str:
    """The pattern is translated, since Spanish writes its months in lower case."""
    return dateformat.format(timezone.localtime(when), gettext("D j M, H:i"))


@cache
def _environment(language: str) -> jinja2.Environment:
    """One for each language, since asking for the active one costs more than translating."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(settings.BASE_DIR / "templates"),
        autoescape=True,
        auto_reload=settings.DEBUG,
        undefined=jinja2.StrictUndefined,
    )
    catalogue = trans_real.translation(language)
    environment.globals.update(
        _=cache(catalogue.gettext),
        ngettext=catalogue.ngettext,
        address=lambda route, *uids: reverse(route, args=uids),
    )
    environment.filters.update(moment=moment, timesince=timesince, timeuntil=timeuntil)
    return environment
