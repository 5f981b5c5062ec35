import pytest
from django.urls import reverse

from campaigns.models import Post, Scene
from tests.campaigns.story.pages import errors, soup, texts
from tests.cast import Group
from tests.factories import PostFactory, SceneFactory


@pytest.fixture
def search(cast, read):
    return lambda user, q, **more: read(
        user, reverse("search", args=[cast.campaign.uid]), q=q, **more
    )


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("CANON", ["cañón"]),
        ("agUILA cañon", ["Águila", "cañón"]),
        ('"del aguila"', ["del Águila"]),
        ("strasse", ["Straße"]),
        ("50%", ["50%"]),
        ("<b>", ["<b>"]),
        ("manana", ["mañana"]),
        ('"aguila del"', []),
        ("c_ñon", []),
        ("5%0", []),
        ("strong", []),
        ("\0\\'", []),
    ],
)
def test_search_ignores_accents_and_case_and_takes_signs_as_typed(cast, search, query, marked):
    body = "<p>Straße… 50% del <strong>Águi</strong>la</p><p>&lt;b&gt; cañón</p>"
    cast.post(cast.gm, body, notes="Hasta mañana")
    page = search(cast.ana, query)
    assert texts(page, ".hits mark") == marked
    assert len(texts(page, ".hits li")) == bool(marked)


def test_a_word_found_only_in_a_secret_gives_no_hit_title_or_count(cast, search):
    nothing = texts(search(cast.ana, "zafiro"), "main")
    cellar = SceneFactory(campaign=cast.campaign, title="Zafiro", limited=True)
    cast.post(cast.gm, "<p>zafiro</p>", scene=cellar)
    cast.post(cast.gm, "<p>zafiro</p>", private=True, recipients=(cast.bruna.uid,))
    cast.persona("Zafiro", hidden=True)
    Scene.objects.update(gm_notes="zafiro")
    elsewhere = Group("deathwatch")
    elsewhere.post(cast.ana, "<p>zafiro</p>")
    assert texts(search(cast.ana, "zafiro"), "main") == nothing
    assert len(texts(search(cast.bea, "zafiro"), "main li")) == 1
    assert len(texts(search(cast.gm, "zafiro"), "main li")) == 4


def test_results_come_newest_first_in_pages(cast, search, read):
    Post.objects.bulk_create(
        PostFactory.build(scene=cast.scene, body=f"<p>eco {n}</p>") for n in range(25)
    )
    first = search(cast.ana, "eco")
    more = (
        reverse("search", args=[cast.campaign.uid]) + soup(first).select_one("[rel=next]")["href"]
    )
    found = texts(first, ".hits .prose") + texts(read(cast.ana, more), ".hits .prose")
    assert found == [f"eco {n}" for n in reversed(range(25))]


def test_a_long_query_is_refused(cast, search):
    assert "200" in errors(search(cast.ana, "a " * 5000))


def test_a_spoiler_is_found_but_not_shown(cast, search):
    cast.post(cast.gm, "<p>Song</p><details><summary>Look</summary><p>traitor</p></details>")
    assert "Song [spoiler]" in search(cast.ana, "traitor")
    assert "traitor" not in search(cast.ana, "song")
