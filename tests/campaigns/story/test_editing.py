from django.urls import reverse

from campaigns.models import Post, Roll, Scene
from tests.campaigns.story.pages import bodies, errors, soup, texts


def at(route, post):
    return reverse(route, args=[post.uid])


def test_an_edit_shows_its_history_and_never_rolls(cast, as_user, read):
    post = cast.post(cast.ana, "<p>Hloa</p>", formula="1d100")
    rolled = list(Roll.objects.values())
    as_user(cast.ana).post(at("edit_post", post), {"body": "Hola", "formula": "1d6"})
    assert bodies(read(cast.bea)) == ["Hola"] and "edited" in read(cast.bea)
    assert texts(read(cast.bea, at("post_history", post)), ".prose") == ["Hola", "Hloa"]
    assert list(Roll.objects.values()) == rolled


def test_new_readers_do_not_get_the_versions_that_were_secret(cast, as_user, read):
    post = cast.post(cast.ana, "<p>Soy el traidor</p>", private=True)
    as_user(cast.ana).post(at("edit_post", post), {"body": "Nada", "to": "all"})
    assert texts(read(cast.bea, at("post_history", post)), ".prose") == ["Nada"]
    assert "traidor" in read(cast.ana, at("post_history", post))


def test_words_made_secret_by_an_edit_leave_the_public_history(cast, as_user, read):
    post = cast.post(cast.gm, "<p>Llueve. Chist</p>")
    as_user(cast.gm).post(at("edit_post", post), {"body": "Llueve. [note=Bruna]Chist[/note]"})
    assert bodies(read(cast.bea)) == ["Llueve.", "Chist"]
    assert "Chist" not in read(cast.ana) + read(cast.ana, at("post_history", post))


def test_the_edit_form_starts_with_the_posts_recipients(cast, read):
    post = cast.post(cast.ana, private=True, recipients=(cast.bruna.uid,))
    form = soup(read(cast.ana, at("edit_post", post)))
    assert form.select_one("[name=recipients][checked]")["value"] == cast.bruna.uid


def test_a_deleted_post_leaves_its_rolls(cast, as_user, read):
    post = cast.post(cast.ana, "<p>Ups</p>", formula="1d6", label="Salto", notes="Ay")
    assert "Ups" in read(cast.ana, at("delete_post", post))
    as_user(cast.ana).post(at("delete_post", post))
    page = read(cast.bea) + read(cast.bea, at("post_history", post))
    assert "Salto" in page and "Ups" not in page and not texts(page, ".notes")
    assert "Ups" in read(cast.gm, at("post_history", post))
    assert not texts(read(cast.gm, reverse("search", args=[cast.campaign.uid]), q="ups"), ".hits")
    assert "was deleted" in errors(as_user(cast.ana).post(at("edit_post", post), {"body": "a"}))


def test_only_its_author_and_the_gm_change_a_post(cast, as_user):
    post = cast.post(cast.ana)
    for route in "edit_post", "delete_post":
        for user in cast.bea, cast.spectator, cast.outsider:
            assert as_user(user).post(at(route, post), {"body": "a"}).status_code == 404
    Scene.objects.update(closed=True)
    assert "closed" in errors(as_user(cast.ana).post(at("edit_post", post), {"body": "a"}))
    as_user(cast.gm).post(at("edit_post", post), {"body": "b"})
    assert Post.objects.get().body == "<p>b</p>"
