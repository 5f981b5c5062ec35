"""A form acts on what its writer saw. `tests/tirada/test_every_form.py` walks them all."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from accounts.models import User
from campaigns.group import absence
from campaigns.merging import merge
from campaigns.models import Campaign, Persona, Picture, Post, Scene
from tests.factories import MemberFactory
from tests.pages import visit
from tests.tirada.api.bot import Bot, error
from tests.tirada.test_every_form import racing
from tirada.api.endpoint import Endpoint


@pytest.fixture
def co_gm(group):
    return MemberFactory(campaign=group.campaign, role="gm").user


def editing(user, post):
    return visit(user, "edit_post", post.uid)


def test_rows_merge_by_name_and_field():
    shown = [{"name": "Rifle", "ammo": 3, "pen": 0}, {"name": "Knife"}]
    typed = [{"name": "Rifle", "ammo": 3, "pen": 2}, {"name": "Axe"}]
    now = [{"name": "Knife"}, {"name": "Rifle", "ammo": 30, "pen": 0}, {"name": "Rope"}]
    merged = [{"name": "Rifle", "ammo": 30, "pen": 2}, {"name": "Axe"}, {"name": "Rope"}]
    assert merge(shown, typed, now)[::2] == (merged, [])


def test_a_second_save_after_back_is_saved_even_if_it_restores_the_first_text(group):
    post = group.post(group.ana, "<p>One</p>")
    page = editing(group.ana, post)
    for text in "Two", "Three", "One", "Two":
        assert page.press("Save", {"body": text}).errors == []
        assert Post.objects.get().body == f"<p>{text}</p>"


def test_a_typo_fix_leaves_hidden_a_post_that_the_gm_has_hidden(group):
    post = group.post(group.ana, "<p>Teh traitor is Kai</p>")
    stale = editing(group.ana, post)
    editing(group.gm, post).press("Save", {"to": "gm"})
    stale.press("Save", {"body": "The traitor is Kai"})
    post.refresh_from_db()
    assert (post.body, post.private) == ("<p>The traitor is Kai</p>", True)


def test_two_edits_of_one_text_clash_and_both_are_kept(group):
    post = group.post(group.ana, "<p>Teh door opens</p>")
    stale = editing(group.ana, post)
    editing(group.gm, post).press("Save", {"body": "The door is <locked>"})
    told = stale.press("Save", {"body": "The door opens"})
    assert "now “The door is <locked>”" in told.errors[0]
    assert Post.objects.get().body == "<p>The door is &lt;locked&gt;</p>"
    assert told.press("Save").errors == []
    assert Post.objects.get().body == "<p>The door opens</p>"


def test_one_gms_pin_leaves_anothers_notes(group, co_gm):
    stale = visit(co_gm, "edit_scene", group.scene.uid)
    notes = "The butler did it.\r\n" * 10
    visit(group.gm, "edit_scene", group.scene.uid).press("Save", {"gm_notes": notes})
    stale.press("Save", {"pinned": True})
    assert Scene.objects.values_list("pinned", "gm_notes").get() == (True, notes.strip())


def test_after_back_only_what_was_changed_since_is_saved(group, co_gm):
    page = visit(group.gm, "edit_scene", group.scene.uid)
    page.press("Save", {"pinned": True})
    visit(co_gm, "edit_scene", group.scene.uid).press("Save", {"gm_notes": "Mine"})
    assert page.press("Save", {"pinned": False}).errors == []
    assert Scene.objects.values_list("pinned", "gm_notes").get() == (False, "Mine")


@pytest.mark.parametrize("hidden_after", [0, 1])
def test_a_merged_form_sent_again_still_leaves_the_others_change(group, hidden_after):
    post = group.post(group.ana, "<p>Zero</p>")
    stale = editing(group.ana, post)
    for saves, text in enumerate(["One", "One", "Two"]):
        if saves == hidden_after:
            editing(group.gm, post).press("Save", {"to": "gm"})
        assert stale.press("Save", {"body": text}).errors == []
    assert Post.objects.values_list("body", "private").get() == ("<p>Two</p>", True)


def test_words_added_to_a_secret_do_not_follow_it_into_the_open(group):
    post = group.post(group.ana, "<p>Harmless</p>", private=True)
    stale = editing(group.ana, post)
    editing(group.gm, post).press("Save", {"to": "all"})
    told = stale.press("Save", {"body": "I am the traitor"})
    assert "more people can read" in told.errors[0]
    assert Post.objects.get().body == "<p>Harmless</p>"
    told.press("Save")
    assert Post.objects.values_list("body", "private").get() == ("<p>I am the traitor</p>", True)


def test_a_demoted_gm_is_shown_the_citation_that_they_wrote(group, co_gm):
    page = visit(co_gm, "new_honour", group.campaign.uid)
    group.campaign.members.filter(user=co_gm).update(role="player")
    assert "For the bridge" in page.client.post(page.url, {"f-citation": "For the bridge"}).text


def test_a_scene_for_only_some_characters_is_limited(group):
    kai = group.persona("Kai", group.ana)
    front = visit(group.gm, group.campaign.get_absolute_url())
    front.follow("Open one for only some characters").press("Open the scene", {"title": "Link"})
    form = visit(group.gm, "new_scene", group.campaign.uid)
    form.press("Open the scene", {"title": "Ticked", "cast": [kai.uid]})
    assert list(Scene.objects.values_list("limited", flat=True)) == [False, True, True]
    edit = visit(group.gm, "edit_scene", Scene.objects.last().uid)
    edit.press("Save", {"limited": False})
    assert not Scene.objects.last().limited


def test_a_new_scene_sent_again_with_a_cast_is_refused_aloud_and_then_opened(group):
    kai = group.persona("Kai", group.ana)
    form = visit(group.gm, "new_scene", group.campaign.uid)
    form.press("Open the scene", {"title": "Vault"})
    told = form.press("Open the scene", {"title": "Vault", "limited": True, "cast": [kai.uid]})
    assert "already sent" in told.errors[0] and Scene.objects.count() == 2
    told.press("Open the scene")
    assert list(Scene.objects.last().cast.all()) == [kai]


@pytest.mark.parametrize("lost", ["campaign", "account", "character", "scene"])
def test_a_post_that_loses_a_race_shows_its_text(group, as_user, monkeypatch, lost):
    kai, client = group.persona("Kai", group.ana), as_user(group.ana)
    meanwhile = {
        "campaign": Campaign.objects.all().delete,
        "account": lambda: absence.delete_account(User.objects.get(username="ana")),
        "character": lambda: Persona.objects.update(player=group.bea),
        "scene": lambda: Scene.objects.update(limited=True),
    }
    with racing(monkeypatch, meanwhile[lost]):
        form = {"body": "A long night's <work>", "persona": "" if lost == "account" else kai.uid}
        response = client.post(reverse("compose", args=[group.scene.uid]), form)
    assert "A long night&#x27;s &lt;work&gt;" in response.text
    assert response.status_code < 500 and not Post.objects.exists()


def test_a_post_from_a_page_left_open_until_its_scene_was_gone_shows_its_text(group, as_user):
    url = reverse("compose", args=[group.scene.uid])
    group.campaign.delete()
    response = as_user(group.ana).post(url, {"body": "Still here"})
    assert (response.status_code, "Still here" in response.text) == (404, True)


def test_a_removed_player_uploads_nothing(group, as_user, monkeypatch):
    Image.new("RGB", (4, 4)).save(image := io.BytesIO(), "PNG")
    url, file = reverse("upload_picture", args=[group.campaign.uid]), image.getvalue()
    with racing(monkeypatch, group.campaign.members.filter(user=group.ana).delete):
        response = as_user(group.ana).post(url, {"image": SimpleUploadedFile("a.png", file)})
    assert (response.status_code, Picture.objects.count()) == (409, 0)


@pytest.mark.parametrize(("lost", "answer"), [("role", 403), ("campaign", 404)])
def test_the_api_checks_again_under_the_lock(group, monkeypatch, lost, answer):
    bot, read = Bot(group, group.gm), Endpoint.payload

    def late(*args):
        group.campaign.members.update(role="player") if lost == "role" else group.campaign.delete()
        return read(*args)

    monkeypatch.setattr(Endpoint, "payload", late)
    assert error(bot.post("clock/", {"advance_hours": 1}))[0] == answer
    assert not Campaign.objects.filter(clock_seconds__gt=0).exists()


def test_deleting_an_account_twice_at_once_is_no_error(group, monkeypatch):
    lock = absence.writing

    def overtaken(campaign):
        monkeypatch.setattr(absence, "writing", lock)
        absence.delete_account(User.objects.get(username="ana"))
        return lock(campaign)

    monkeypatch.setattr(absence, "writing", overtaken)
    absence.delete_account(group.ana)
    assert not User.objects.filter(username="ana").exists()
