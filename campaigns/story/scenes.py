"""The GM's views and services for opening, ordering, pinning, limiting and closing scenes."""

from typing import Any

from django import forms
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns import signals
from campaigns.access import attempt, in_campaign, press, submitting
from campaigns.locking import AlreadyDone, Declined
from campaigns.models import Scene
from campaigns.visibility import Viewer


class SceneForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=160)
    limited = forms.BooleanField(
        label=_("Only some characters see this scene"),
        help_text=_("Tick them below. With nobody ticked, only GMs see it."),
        required=False,
    )
    cast = forms.MultipleChoiceField(
        label=_("Who is in it"), required=False, widget=forms.CheckboxSelectMultiple
    )
    pinned = forms.BooleanField(label=_("Pin it to the top of the list"), required=False)
    closed = forms.BooleanField(label=_("Close it: no more posts"), required=False)
    gm_notes = forms.CharField(
        label=_("GM's notes"),
        help_text=_("Players never see these."),
        required=False,
        max_length=50_000,
        widget=forms.Textarea({"rows": 6}),
    )

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        played = [each for each in viewer.known_personas if each.player_id or not each.npc]
        self.fields["cast"].choices = [(each.uid, each.name) for each in played]  # type: ignore[attr-defined]


def save(viewer: Viewer, scene: Scene, details: dict[str, Any]) -> Scene:
    """Create or change a scene from a `SceneForm`'s data, inside the campaign's write."""
    if scene.pk:
        scene.refresh_from_db()
    else:
        last = viewer.campaign.scenes.aggregate(last=Max("position"))["last"]
        scene.position = (last or 0) + 1
    closing = scene.pk and details.get("closed") and not scene.closed
    for name, value in details.items():
        if name != "cast":
            setattr(scene, name, value)
    scene.save()
    scene.cast.set(viewer.campaign.personas.filter(uid__in=details.get("cast", ())))
    if closing:
        signals.scene_closed.send(Scene, scene=scene, user=viewer.user)
    return scene


def shift(scene: Scene, step: int) -> None:
    """Swap a scene with its neighbour among those that are pinned, or not, like it."""
    scenes = list(scene.campaign.scenes.filter(pinned=scene.pinned).order_by("position", "pk"))
    if scene in scenes and 0 <= (place := scenes.index(scene)) + step < len(scenes):
        scenes[place], scenes[place + step] = scenes[place + step], scenes[place]
        for position, each in enumerate(scenes, 1):
            each.position = position
        Scene.objects.bulk_update(scenes, ["position"])


@in_campaign(gm=True)
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SceneForm(viewer, request.POST if request.method == "POST" else None)
    del form.fields["closed"]
    if form.is_valid():
        try:
            with submitting(request, viewer) as receipt:
                receipt.result = save(
                    viewer, Scene(campaign=viewer.campaign), form.cleaned_data
                ).uid
            return redirect("scene", receipt.result)
        except AlreadyDone as done:
            return redirect("scene", done.result) if done.result else redirect(viewer.campaign)
        except Declined as refusal:
            form.add_error(None, str(refusal))
    return render(request, "story/scene_form.html", {"viewer": viewer, "form": form})


@in_campaign(gm=True)
def edit(request: HttpRequest, viewer: Viewer, scene: Scene) -> HttpResponse:
    initial = {name: getattr(scene, name) for name in SceneForm.base_fields}
    initial["cast"] = [persona.uid for persona in scene.cast.all()]
    form = SceneForm(viewer, request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        if not (
            refused := attempt(request, viewer, lambda: save(viewer, scene, form.cleaned_data))
        ):
            return redirect(scene)
        form.add_error(None, refused)
    return render(
        request, "story/scene_form.html", {"viewer": viewer, "scene": scene, "form": form}
    )


@require_POST
@in_campaign(gm=True)
def move(request: HttpRequest, viewer: Viewer, scene: Scene) -> HttpResponse:
    return press(request, viewer, lambda: shift(scene, -1 if "up" in request.POST else 1))
