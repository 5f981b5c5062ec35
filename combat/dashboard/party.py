"""The GM's form for one action done to several characters: a rest, a new mission."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns.access import in_campaign
from campaigns.locking import Declined
from campaigns.models import Card
from campaigns.story.text import prose
from campaigns.story.writing.posting import Draft, publish, speaker
from campaigns.submitting import reason, submitted
from campaigns.visibility import Viewer
from characters.party import PartyForm, action_form, personalised, went_without
from combat.fights import turns
from rules.commands import Act
from rules.values import Refusal


@in_campaign(gm=True)
def whole_party(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, game, data = viewer.campaign, viewer.campaign.game, request.POST or None
    keys = (*game.rest_actions, *game.party_actions)
    if not keys:
        return redirect("dashboard", campaign.uid)
    action = game.actions[key if (key := request.GET.get("action", "")) in keys else keys[0]]
    resting = action.key in game.rest_actions
    form, details = PartyForm(viewer, data), action_form(viewer, action.fields, data)

    def save() -> None:
        if not details.is_valid():
            raise Declined("invalid_form", _("Check the marked fields of the action."))
        scene, chosen = form.cleaned_data["scene"], form.sheets()
        draft = Draft(prose.from_text(form.cleaned_data["words"]))
        post = publish(scene, viewer.user, speaker(viewer, scene, draft), draft)
        left_out = []
        for sheet in chosen:
            act = Act(sheet.persona.uid, action.key, details.values(), leave=True)
            try:
                with transaction.atomic(), turns.playing_as(sheet, act) as here:
                    act = personalised(here.state, act)
                    here.play(act, Card(campaign=campaign, post=post, user=viewer.user))
            except Refusal as refusal:
                left_out.append(f"{sheet}: {reason(viewer, refusal)}")
        if len(left_out) == len(chosen):
            raise Declined("all_left_out", " ".join(left_out))
        if left_out:
            messages.warning(request, went_without(left_out))

    if submitted(request, viewer, form, save):
        scene = form.cleaned_data["scene"]
        return redirect("infirmary", campaign.uid) if resting else redirect(scene)
    context = {"viewer": viewer, "form": form, "details": details, "keys": keys, "action": action}
    return render(request, "combat/whole_party.html", context)
