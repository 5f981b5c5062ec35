"""The GM's page for time: everyone's wounds and rests, and the story clock."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns import sweeps
from campaigns.access import in_campaign, press, reason
from campaigns.locking import Declined
from campaigns.models import Card
from campaigns.story import prose
from campaigns.story.posting import Draft, publish, speaker
from campaigns.visibility import Viewer
from characters import clock, deeds, sheets, summary
from characters.pages.editing import submitted
from characters.party import PartyForm
from rules.commands import Act
from rules.values import Refusal

SPEEDS = {
    1: _("Real speed"),
    7: _("A story week each real day"),
    24: _("A story day each real hour"),
    168: _("A story week each real hour"),
    1440: _("A story day each real minute"),
}


class JumpForm(forms.Form):
    days = forms.IntegerField(label=_("Days"), min_value=0, required=False)
    hours = forms.IntegerField(label=_("Hours"), min_value=0, required=False)

    def clean(self) -> None:
        days, hours = (self.cleaned_data.get(unit) or 0 for unit in ("days", "hours"))
        self.seconds = (days * 24 + hours) * 3600
        try:
            clock.check_jump(self.seconds)
        except Declined as declined:
            raise forms.ValidationError(str(declined)) from None


@in_campaign(gm=True)
def infirmary(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    everyone = list(sheets.sheets_of(campaign))
    names = {sheet.persona.uid: sheet.persona.name for sheet in everyone}
    patients = []
    for sheet in everyone:
        if not sheet.persona.npc or sheet.due is not None:
            glance = summary.of_sheet(viewer, sheet)
            carers = [
                names[uid] for uid in campaign.game.linked(glance.actor.sheet) if uid in names
            ]
            patients.append((glance, carers))
    jump = JumpForm(request.GET if "days" in request.GET else None)
    context: dict[str, Any] = {
        "viewer": viewer,
        "patients": patients,
        "speeds": {campaign.clock_speed: f"×{campaign.clock_speed}"} | SPEEDS,
        "jump": jump,
        "jobs_running": sweeps.running(),
    }
    if jump.is_valid():
        context |= {
            "affected": [
                summary.of_sheet(viewer, s) for s in clock.affected_by(campaign, jump.seconds)
            ],
            "fighting": [sheet for sheet in everyone if sheet.fight],
            "span": campaign.words.span(jump.seconds),
            "arrival": campaign.story_time() + jump.seconds,
        }
    return render(request, "characters/infirmary.html", context)


@require_POST
@in_campaign(gm=True)
def set_clock(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign

    def change() -> None:
        if "speed" in request.POST:
            speed = request.POST["speed"]
            speed = speed if speed.isdecimal() and len(speed) < 9 else "0"
            clock.set_pace(campaign, running="pause" not in request.POST, speed=int(speed))
            return
        jump = JumpForm(request.POST)
        if not jump.is_valid():
            raise Declined(str(next(iter(jump.errors.values()))[0]))
        clock.jump(campaign, jump.seconds)
        messages.success(request, _("Time has moved on."))

    return press(request, viewer, change)


@in_campaign(gm=True)
def send_to_rest(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form = PartyForm(viewer, request.POST or None)
    kinds = [(key, campaign.words.get(f"action.{key}")) for key in campaign.game.rest_actions]
    form.fields["rest"] = forms.ChoiceField(label=_("Kind"), choices=kinds)
    form.order_fields(["who", "rest"])

    def save() -> None:
        scene, draft = (
            form.cleaned_data["scene"],
            Draft(prose.from_text(form.cleaned_data["words"])),
        )
        post = publish(scene, viewer.user, speaker(viewer, scene, draft), draft)
        chosen, left_out = form.sheets(), []
        for sheet in chosen:
            uid = sheet.persona.uid
            try:
                with transaction.atomic():
                    if sheet.fight:
                        raise Refusal("not_in_a_fight")
                    card = Card(campaign=campaign, post=post, user=viewer.user)
                    deeds.perform(card, Act(uid, form.cleaned_data["rest"], leave=True), [uid])
            except Refusal as refusal:
                left_out.append(f"{sheet}: {reason(viewer, refusal)}")
        if len(left_out) == len(chosen):
            raise Declined(" ".join(left_out))
        for line in left_out:
            messages.warning(request, line)

    if submitted(request, viewer, form, save):
        return redirect("infirmary", campaign.uid)
    context = {"viewer": viewer, "form": form, "title": _("Send the party to rest")}
    return render(request, "parts/form_page.html", context | {"button": _("Rest")})
