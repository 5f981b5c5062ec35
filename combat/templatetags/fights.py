"""How a scene's page shows what belongs to `combat`."""

from typing import Any

from django import template
from django.http import QueryDict
from django.template import Context

from combat import composer
from combat.bout import Bout
from combat.panel import panel_context

register = template.Library()


def _fight_here(context: Context) -> Bout | None:
    """Loaded once for a page, although the panel and the picker both need it."""
    kept = vars(context["request"])
    if "fight_here" not in kept:
        kept["fight_here"] = Bout.in_scene(context["scene"])
    here: Bout | None = kept["fight_here"]
    return here


@register.inclusion_tag("combat/panel.html", takes_context=True)
def fight_panel(context: Context) -> dict[str, Any]:
    return panel_context(context["viewer"], context["scene"], _fight_here(context))


@register.inclusion_tag("combat/picker.html", takes_context=True)
def action_picker(context: Context) -> dict[str, Any]:
    request = context["request"]
    data = QueryDict() if context.get("sent") else request.POST or request.GET
    persona = context["form"]["persona"].value() or ""
    viewer, scene = context["viewer"], context["scene"]
    return composer.context(
        viewer, scene, persona, data, _fight_here(context), context.get("refusal")
    )
