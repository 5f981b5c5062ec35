"""The GM's form for one action done to several characters: a rest, a new mission."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns.access import in_campaign, reason
from campaigns.locking import Declined
from campaigns.models import Card, Post
from campaigns.story import prose
from campaigns.story.posting import Draft, publish, speaker
from campaigns.visibility import Viewer
from characters import deeds
from characters.forms import FieldsForm
from characters.models import Sheet
from characters.pages.editing import submitted
from characters.party import PartyForm
from combat import turns
from combat.bout import Bout
from rules.commands import Act
from rules.values import Refusal


@in_campaign(gm=True)
def whole_party(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, game = viewer.campaign, viewer.campaign.game
    form = PartyForm(viewer, request.POST or None)
    keys = (*game.rest_actions, *game.party_actions)
    kinds = [(key, campaign.words.get(f"action.{key}")) for key in keys]
    form.fields["action"] = forms.ChoiceField(label=_("Action"), choices=kinds)
    form.order_fields(["action"])
    switches = {f.key: f for key in keys for f in game.actions[key].fields if f.kind == "bool"}
    extras = FieldsForm(switches.values(), campaign.words)
    form.fields |= extras.fields

    def save() -> None:
        scene, chosen = form.cleaned_data["scene"], form.sheets()
        draft = Draft(prose.from_text(form.cleaned_data["words"]))
        post = publish(scene, viewer.user, speaker(viewer, scene, draft), draft)
        action = game.actions[form.cleaned_data["action"]]
        args = {f.key: form.cleaned_data[f.key] for f in action.fields if f.key in switches}
        left_out = []
        for sheet in chosen:
            try:
                with transaction.atomic():
                    _do(viewer, post, sheet, Act(sheet.persona.uid, action.key, args, leave=True))
            except Refusal as refusal:
                left_out.append(f"{sheet}: {reason(viewer, refusal)}")
        if len(left_out) == len(chosen):
            raise Declined(" ".join(left_out))
        for line in left_out:
            messages.warning(request, line)

    if submitted(request, viewer, form, save):
        return redirect("infirmary", campaign.uid)
    context = {"viewer": viewer, "form": form, "title": _("For the whole party")}
    return render(request, "parts/form_page.html", context | {"button": _("Do it")})


def _do(viewer: Viewer, post: Post, sheet: Sheet, act: Act) -> None:
    card = Card(campaign=viewer.campaign, post=post, user=viewer.user)
    if sheet.fight:
        bout = Bout.of(sheet)
        bout.play(act, lambda _outcome: card)
        turns.carry_on(bout)
    else:
        deeds.perform(card, act, [act.actor])
