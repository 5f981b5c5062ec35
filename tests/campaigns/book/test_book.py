import io

import pytest
from bs4 import BeautifulSoup
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from campaigns.models import Scene
from campaigns.story import pictures


def png():
    Image.new("RGB", (60, 40), "teal").save(file := io.BytesIO(), "PNG")
    return ContentFile(file.getvalue(), name="a.png")


@pytest.fixture
def book(table, as_user):
    def fetch(user, *options, scenes=None):
        asked = dict.fromkeys(options, "on") | {"as": "file"}
        asked["scene"] = [scene.uid for scene in scenes or table.campaign.scenes.all()]
        return (
            as_user(user).get(reverse("book", args=[table.campaign.uid]), asked).getvalue().decode()
        )

    return fetch


def test_a_book_holds_only_what_its_reader_may_see(table, book):
    oria = table.persona("Oria", table.ana)
    table.persona("Lurker", hidden=True)
    vault = Scene.objects.create(campaign=table.campaign, title="Vault", limited=True)
    table.post(table.gm, "<p>Dawn.</p>", formula="1d6", label="Ambush", audience="gm")
    table.post(table.gm, "<p>Whisper.</p>", private=True, recipients=(oria.uid,))
    table.post(table.gm, "<p>Gold.</p>", scene=vault)

    def seen(user, *options):
        text = book(user, "dice", "notes", *options)
        words = ("Dawn", "Ambush", "Whisper", "Vault", "Gold", "Lurker")
        return {word for word in words if word in text}

    assert seen(table.gm, "secrets") == {"Dawn", "Ambush", "Whisper", "Vault", "Gold"}
    assert seen(table.ana, "secrets") == {"Dawn", "Whisper"}
    assert seen(table.bea, "secrets") == seen(table.spectator, "secrets") == {"Dawn"}
    assert seen(table.gm) == {"Dawn"}
    assert seen(table.outsider, "secrets") == seen(None, "secrets") == set()


def test_scenes_dice_and_notes_are_chosen(table, book):
    other = Scene.objects.create(campaign=table.campaign, title="<i>Later</i>")
    table.post(table.gm, formula="1d6", label="Luck", notes="<b>Back soon</b>")
    plain = book(table.ana, scenes=[table.scene])
    assert "Hello." in plain
    assert not any(word in plain for word in ("Luck", "Back soon", "Later"))
    full = book(table.ana, "dice", "notes", scenes=[table.scene, other])
    assert all(word in full for word in ("Luck", "&lt;b&gt;Back soon", "&lt;i&gt;Later"))


def test_a_book_needs_nothing_outside_itself(table, book):
    oria = table.persona("Oria", table.ana, portrait=pictures.reencode(png(), portrait=True))
    shown, kept = (pictures.store(table.viewer(user), png()) for user in (table.ana, table.gm))
    images = "".join(f'<img data-picture="{each.uid}" alt="Map">' for each in (shown, kept))
    table.post(table.ana, f"<p>{images}</p>", persona=oria.uid)
    table.post(table.ana, persona=oria.uid)
    page = BeautifulSoup(book(table.bea, "secrets"), "html.parser")
    assert [image["src"][:15] for image in page("img")] == ["data:image/webp"]
    assert (len(page("image")), len(page.select("article use"))) == (1, 2)
    assert not page("script")
    assert all(each["href"].startswith(("#", "data:")) for each in page.select("[href]"))


def test_it_is_written_in_the_readers_language(table, book):
    table.ana.language = "es"
    table.ana.save()
    table.post(table.gm)
    assert "Narrador" in book(table.ana)


def test_its_queries_do_not_grow_with_its_posts(table, book):
    def count(posts):
        for _ in range(posts):
            table.post(table.ana, formula="1d6", private=True)
        with CaptureQueriesContext(connection) as queries:
            book(table.ana, "dice", "secrets")
        return len(queries)

    assert count(2) == count(20)


def test_a_visitor_to_a_public_campaign_is_offered_the_book(table, client):
    table.campaign.public = True
    table.campaign.save()
    page = client.get(reverse("group", args=[table.campaign.uid]))
    assert reverse("book", args=[table.campaign.uid]) in page.text
