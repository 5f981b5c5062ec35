import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from campaigns.models import Campaign, Roll
from tests.combat.conftest import Skirmish
from tests.pages import visit

OURS = ("accounts", "campaigns", "characters", "combat", "tirada")


@pytest.fixture
def fight(db, dice):
    fight = Skirmish(dice).begin()
    fight.shoot(fight.ana, fight.a, fight.thug, body="<p>Fire.</p>")
    fight.shoot(fight.bea, fight.b, fight.thug)
    return fight


def test_every_model_can_be_searched_and_opened(fight, admin_client):
    for model in (model for app in OURS for model in apps.get_app_config(app).get_models()):
        assert admin.site.get_model_admin(model).get_search_fields(None), model
        route = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert admin_client.get(reverse(f"{route}_changelist"), {"q": "a"}).status_code == 200
        if row := model.objects.first():
            assert admin_client.get(reverse(f"{route}_change", args=[row.pk])).status_code == 200


def test_a_campaign_can_be_deleted_in_the_middle_of_a_fight(fight):
    page = visit(fight.gm, "campaign_settings", fight.campaign.uid)
    form = page.soup.select_one("form[action$='delete/']")
    typed = {
        field["name"]: fight.campaign.name for field in form.select("input:not([type=hidden])")
    }
    page.press(form.select_one("button").text, typed, within="form[action$='delete/']")
    assert (Campaign.objects.count(), Roll.objects.count()) == (0, 0)
