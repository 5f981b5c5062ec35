"""How a scene's page shows what belongs to `combat`."""

from typing import Any

from django import template
from django.http import QueryDict
from django.template import Context

from combat import composer
from combat.panel import panel_context

register = template.Library()


@register.inclusion_tag("combat/panel.html", takes_context=True)
def fight_panel(context: Context) -> dict[str, Any]:
    return panel_context(context["viewer"], context["scene"])


@register.inclusion_tag("combat/picker.html", takes_context=True)
def action_picker(context: Context) -> dict[str, Any]:
    request = context["request"]
    data = QueryDict() if context.get("sent") else request.POST or request.GET
    persona = context["form"]["persona"].value() or ""
    viewer, scene = context["viewer"], context["scene"]
    return composer.context(viewer, scene, persona, data, context.get("refusal"))
