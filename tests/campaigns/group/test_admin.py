import pytest
from django.apps import apps
from django.urls import reverse

from accounts import tokens
from accounts.models import User
from campaigns.models import Campaign, Post, Roll, Wait, Webhook
from campaigns.news.waits import set_waits

MODELS = [m for app in ("accounts", "campaigns") for m in apps.get_app_config(app).get_models()]


def page(model, view, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=arguments)


@pytest.fixture
def played(group):
    iria = group.persona("Iria", group.ana)
    group.post(group.ana, persona=iria.uid, formula="1d6")
    set_waits(group.campaign, "fight", [Wait(key="a", kind="turn", user=group.ana)])
    group.campaign.invitations.create(role="player", secret="not-for-operators")
    Webhook.objects.create(campaign=group.campaign, path="1/not-for-operators")
    tokens.issue(group.ana, "bot", writes=False)
    return group


def test_every_model_is_listed_searched_and_shown(played, admin_client):
    for model in MODELS:
        listed = admin_client.get(page(model, "changelist"))
        assert listed.context["cl"].result_count == model.objects.count()
        assert 'id="searchbar"' in listed.text, model
        searched = admin_client.get(page(model, "changelist"), {"q": "no-such-words"})
        assert searched.context["cl"].result_count == 0
        if row := model.objects.first():
            shown = admin_client.get(page(model, "change", row.pk))
            assert shown.status_code == 200
            assert "not-for-operators" not in shown.text + listed.text


def test_a_roll_is_found_by_its_character_and_cannot_be_touched(played, admin_client):
    assert admin_client.get(page(Roll, "changelist"), {"q": "iria"}).context["cl"].result_count == 1
    roll = Roll.objects.get()
    for url in page(Roll, "add"), page(Roll, "change", roll.pk), page(Roll, "delete", roll.pk):
        assert admin_client.post(url, {"post": "yes"}).status_code == 403
    admin_client.post(page(Post, "delete", roll.card.post_id), {"post": "yes"})
    assert Roll.objects.get() == roll


def test_rolls_go_with_their_campaign(played, admin_client):
    admin_client.post(page(Campaign, "delete", played.campaign.pk), {"post": "yes"})
    assert not Roll.objects.exists()


def test_a_user_is_deleted_unless_a_group_depends_on_them(played, admin_client, changes):
    for user in played.ana, played.gm:
        admin_client.post(page(User, "delete", user.pk), {"post": "yes"})
    assert [User.objects.filter(username=name).count() for name in ("ana", "gm")] == [0, 1]
    assert Post.objects.get().author is None
    assert changes == [played.campaign]


def test_an_operator_names_a_gm_and_unlists_a_campaign(group, admin_client, changes):
    member = group.campaign.members.get(user=group.bea)
    admin_client.post(page(type(member), "change", member.pk), {"role": "gm"})
    assert group.viewer(group.bea).is_gm
    assert changes == [group.campaign]
    Campaign.objects.update(public=True)
    admin_client.post(page(Campaign, "change", group.campaign.pk), {"name": "A", "language": "en"})
    assert not Campaign.objects.get().public


def test_an_operator_makes_an_account(admin_client):
    password = "a long and dull password"
    form = {"username": "cruz", "email": "c@example.test"}
    admin_client.post(page(User, "add"), form | {"password1": password, "password2": password})
    assert User.objects.get(**form).check_password(password)


def test_the_admin_has_no_login_of_its_own(db, client):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
