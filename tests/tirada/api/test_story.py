import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Scene
from tests.tirada.api.bot import error


@pytest.fixture
def posts(group):
    return f"/scenes/{group.scene.uid}/posts/"


def test_scenes_come_oldest_first_with_their_page(group, bot, as_user):
    Scene.objects.create(campaign=group.campaign, title="Pinned", pinned=True)
    scenes = bot(group.ana).all("scenes/", limit=1)
    assert [scene["title"] for scene in scenes] == ["The docks", "Pinned"]
    assert b"The docks" in as_user(group.ana).get(scenes[0]["url"]).content


def test_a_body_alone_posts_as_your_character_or_as_the_narrator(group, bot, posts):
    assert bot(group.ana).do(posts, {"body": "No one yet"})["character"] is None
    kai = group.persona("Kai", group.ana)
    assert bot(group.ana).do(posts, {"body": "Here"})["character"] == kai.uid
    assert bot(group.gm).do(posts, {"body": "Rain"})["character"] is None
    assert error(bot(group.bea).post(posts, {"body": "Me", "character": kai.uid}))[0] == 403
    bodies = [post["body"] for post in bot(group.spectator).all(posts, limit=2)]
    assert bodies == ["<p>No one yet</p>", "<p>Here</p>", "<p>Rain</p>"]


@pytest.mark.parametrize(
    ("sent", "stored"),
    [
        ({"body": "<<Contacto>> 2*3"}, "<p>&lt;&lt;Contacto&gt;&gt; 2*3</p>"),
        ({"body": "[b]Alto[/b]"}, "<p><strong>Alto</strong></p>"),
        ({"body": '<p class="card" onclick="x()">A<script>x()</script></p>'}, "<p>A</p>"),
        ({"body": "<b>A</b>", "format": "text"}, "<p>&lt;b&gt;A&lt;/b&gt;</p>"),
    ],
)
def test_text_and_html_are_cleaned_as_in_the_browser(group, bot, posts, sent, stored):
    assert bot(group.ana).do(posts, sent)["body"] == stored


def test_secrets_reach_only_their_readers(group, bot, posts):
    kai = group.persona("Kai", group.ana)
    gm = bot(group.gm)
    secret = gm.do(posts, {"body": "Psst", "recipients": [kai.uid]})
    gm.do(posts, {"body": "Open [private=Kai]aside[/private]", "formula": "d6", "audience": "gm"})
    assert [post["private"] for post in bot(group.ana).all(posts)] == [True, False, True]
    (seen,) = bot(group.bea).all(posts)
    assert (seen["body"], seen["cards"]) == ("<p>Open</p>", [])
    assert bot(group.bea).get(f"/posts/{secret['id']}/").status_code == 404


def test_characters_show_health_only_to_who_may_know_it(group, bot):
    group.sheet("Kai", group.ana, wounds=21)
    group.sheet("Ork", wounds=12)
    group.sheet("Lurker", hidden=True)
    group.persona("Barman")

    def health(user):
        return {each["name"]: each["health"] for each in bot(user).all("characters/")}

    assert health(group.bea) == {"Kai": {"current": 21, "max": 21}, "Ork": None, "Barman": None}
    assert health(group.gm)["Ork"] == {"current": 12, "max": 12} and "Lurker" in health(group.gm)
    sheets = [each["sheet"] for each in bot(group.bea).all("characters/")]
    assert sheets[0]["wounds"] == 21 and sheets[1:] == [None, None]


@pytest.mark.parametrize("path", ["characters/", "posts"])
def test_the_queries_do_not_grow_with_the_list(group, bot, posts, path):
    ana, counts = bot(group.ana), []
    for more in (1, 6):
        for _ in range(more):
            uid = group.sheet("Kai", group.ana)
            group.post(group.ana, persona=uid, formula="1d6", private=True, recipients=(uid,))
        with CaptureQueriesContext(connection) as queries:
            ana.read(posts if path == "posts" else path)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 10
