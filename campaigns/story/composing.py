"""The form under a thread."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django_htmx.http import trigger_client_event

from campaigns.access import reason, submitting
from campaigns.locking import AlreadyDone, Declined
from campaigns.models import Audience, Scene
from campaigns.story import prose
from campaigns.story.posting import Draft
from campaigns.visibility import Viewer
from rules.values import Refusal


class PostForm(forms.Form):
    persona = forms.ChoiceField(label=_("Write as"), required=False)
    body = forms.CharField(label=_("Your post"), required=False, widget=forms.Textarea({"rows": 5}))
    formula = forms.CharField(label=_("Dice"), required=False)
    label = forms.CharField(label=_("What for"), required=False, max_length=80)
    audience = forms.ChoiceField(label=_("Who sees the roll"), choices=Audience, required=False)

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        personas = viewer.personas() if viewer.is_gm else viewer.own_personas
        voices: list[tuple[str, Any]] = [(persona.uid, persona.name) for persona in personas]
        voices.insert(0 if viewer.is_gm else len(voices), ("", _("Narrator")))
        self.fields["persona"].choices = voices  # type: ignore[attr-defined]
        self.initial.setdefault("persona", voices[0][0])

    def draft(self) -> Draft:
        data = self.cleaned_data
        return Draft(
            body=prose.from_text(data["body"]),
            persona=data["persona"],
            formula=data["formula"],
            label=data["label"],
            audience=data["audience"] or "open",
        )


def compose(
    request: HttpRequest, viewer: Viewer, scene: Scene, send: Callable[[Draft], object]
) -> HttpResponse:
    """`send` posts the draft, with whatever action a higher app found in the same form.

    A button named `refresh` sends nothing: it redraws the form, for a browser with no JavaScript.
    """
    form = PostForm(viewer, request.POST)
    context: dict[str, Any] = {"viewer": viewer, "scene": scene, "form": form}
    sent = "refresh" not in request.POST and form.is_valid()
    if sent:
        try:
            with submitting(request, viewer):
                send(form.draft())
        except AlreadyDone:
            pass
        except (Refusal, Declined) as refusal:
            form.add_error(None, reason(viewer, refusal))
            context["refusal"], sent = refusal, False
    if not request.headers.get("HX-Request"):
        return redirect(scene) if sent else render(request, "story/compose.html", context)
    if sent:
        context["form"] = PostForm(viewer, initial={"persona": form.cleaned_data["persona"]})
    response = render(request, "story/composer.html", context)
    return trigger_client_event(response, "posted") if sent else response
