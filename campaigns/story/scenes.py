"""The GM's views and services for opening, ordering, pinning, limiting and closing scenes."""

from typing import Any

from django import forms
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns import signals
from campaigns.access import in_campaign
from campaigns.locking import AlreadyDone, Declined
from campaigns.merging import Shown, Values
from campaigns.models import Scene
from campaigns.submitting import press, submitting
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

    def clean(self) -> None:
        """Ticking someone limits an open scene, box or no box: the safe way to be wrong."""
        data = self.cleaned_data
        data["cast"] = sorted(data.get("cast", ()))
        if not (data["limited"] or self.initial.get("was_limited")):
            data["limited"] = bool(set(data["cast"]) - set(self.initial.get("cast", ())))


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
    data = request.POST if request.method == "POST" else None
    form = SceneForm(viewer, data, initial={"limited": "limited" in request.GET})
    del form.fields["closed"]
    if form.is_valid():
        try:
            with submitting(request, viewer) as receipt:
                scene = save(viewer, Scene(campaign=viewer.campaign), form.cleaned_data)
                receipt.result = scene.uid
            return redirect(scene)
        except AlreadyDone as done:
            return redirect("scene", done.result)
        except Declined as refusal:
            form.add_error(None, str(refusal))
    return render(request, "story/scene_form.html", {"viewer": viewer, "form": form})


@in_campaign(gm=True)
def edit(request: HttpRequest, viewer: Viewer, scene: Scene) -> HttpResponse:

    def read() -> Values:
        now = Scene.objects.values(*SceneForm.base_fields.keys() - {"cast"}).get(pk=scene.pk)
        return {**now, "cast": sorted(persona.uid for persona in scene.cast.all())}

    shown, data = Shown(request, viewer, read), request.POST if request.method == "POST" else None
    form = SceneForm(viewer, data, initial=read() | {"was_limited": scene.limited})
    if shown.save(form, lambda: form.cleaned_data, lambda merged: save(viewer, scene, merged)):
        return redirect(scene)
    context = {"viewer": viewer, "scene": scene, "form": form, "shown": shown}
    return render(request, "story/scene_form.html", context)


@require_POST
@in_campaign(gm=True)
def move(request: HttpRequest, viewer: Viewer, scene: Scene) -> HttpResponse:
    return press(request, viewer, lambda: shift(scene, -1 if "up" in request.POST else 1))
