import pytest
from django.urls import reverse

from campaigns.models import Card, Member, Post, ReadMark, Scene
from campaigns.story.reading.unread import unread_scenes
from tests.campaigns.story.pages import bodies, soup, texts


def whisper(cast, *personas):
    uids = tuple(persona.uid for persona in personas)
    return cast.post(cast.gm, "<p>Chist</p>", private=True, recipients=uids)


def readers(cast, read, marker):
    return [who for who in ("gm", "ana", "bea", "spectator") if marker in read(getattr(cast, who))]


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("all", ["gm", "ana", "bea", "spectator"]),
        ("gm", ["gm", "ana"]),
        ("chosen", ["gm", "ana", "bea"]),
    ],
)
def test_a_post_reaches_its_recipients(cast, send, read, to, expected):
    send(cast.ana, body="Chist", to=to, recipients=[] if to == "all" else [cast.bruna.uid])
    assert readers(cast, read, "Chist") == expected


def test_a_post_whose_only_recipient_leaves_never_becomes_public(cast, read, as_user):
    post = whisper(cast, cast.bruna)
    Member.objects.filter(user=cast.bea).update(role="spectator")
    assert readers(cast, read, "Chist") == ["gm"]
    cast.bruna.delete()
    cast.bea.delete()
    assert "Chist" not in read(cast.ana)
    for route in "post", "post_history", "edit_post":
        assert as_user(cast.ana).get(reverse(route, args=[post.uid])).status_code == 404


def test_a_removed_recipient_loses_the_unread_mark(cast, as_user, read):
    post = whisper(cast, cast.bruna, cast.inigo)
    assert len(unread_scenes(cast.bea)) == 1
    assert "New posts" in read(cast.bea, cast.campaign.get_absolute_url())
    fields = {"body": "Chist", "to": "chosen", "recipients": cast.inigo.uid}
    as_user(cast.gm).post(reverse("edit_post", args=[post.uid]), fields)
    assert unread_scenes(cast.bea) == [] and len(unread_scenes(cast.ana)) == 1
    front = read(cast.bea, cast.campaign.get_absolute_url())
    assert "New posts" not in front and "Last post" not in front


@pytest.mark.parametrize(("audience", "expected"), [("shared", ["gm", "ana"]), ("gm", ["gm"])])
def test_a_hidden_roll_is_seen_by_few_until_it_is_revealed(cast, read, as_user, audience, expected):
    cast.post(
        cast.ana, "", persona=cast.inigo.uid, formula="1d6", label="Sigilo", audience=audience
    )
    assert readers(cast, read, "Sigilo") == expected
    assert not soup(read(cast.bea)).select("article")
    address = soup(read(cast.gm)).select_one("form.reveal")["action"]
    assert as_user(cast.bea).post(address).status_code == 404
    assert as_user(cast.ana).post(address).status_code == (302 if audience == "shared" else 404)
    as_user(cast.gm).post(address)
    assert readers(cast, read, "Sigilo") == ["gm", "ana", "bea", "spectator"]


def test_revealing_a_roll_does_not_publish_a_post_that_was_meant_to_be_private(cast, read, as_user):
    to_bruna = {"private": True, "recipients": (cast.bruna.uid,)}
    post = cast.post(cast.gm, "", formula="1d6", label="Sigilo", audience="gm", **to_bruna)
    as_user(cast.gm).post(reverse("reveal", args=[post.uid, Card.objects.get().uid]))
    assert readers(cast, read, "Sigilo") == ["gm", "bea"]


def test_a_hidden_persona_is_not_named_among_recipients_or_voices(cast, read):
    whisper(cast, cast.bruna, cast.persona("Acechador", hidden=True))
    assert readers(cast, read, "Acechador") == ["gm"]


def test_a_limited_scene_is_for_its_cast_and_gm_notes_for_the_gm(cast, read, as_user, send):
    fields = {"title": "Sótano", "limited": "on", "cast": cast.inigo.uid, "gm_notes": "Trampa"}
    address = as_user(cast.gm).post(reverse("new_scene", args=[cast.campaign.uid]), fields).url
    assert "Trampa" in read(cast.gm, address) and "Trampa" not in read(cast.ana, address)
    for user in cast.bea, cast.spectator:
        assert as_user(user).get(address).status_code == 404
        assert "Sótano" not in read(user, cast.campaign.get_absolute_url())
    refused = send(cast.gm, Scene.objects.last(), body="a", recipients=cast.bruna.uid)
    assert "Bruna is not in this scene" in refused.text


def test_the_gm_sees_what_a_player_sees_and_leaves_no_trace(cast, as_user):
    whisper(cast, cast.bruna)
    cast.post(cast.gm, "<p>Para Íñigo</p>", private=True, recipients=(cast.inigo.uid,))
    client, switch = as_user(cast.gm), reverse("view_as", args=[cast.campaign.uid])
    scene = cast.scene.get_absolute_url()
    client.post(switch, {"user": "ana"})
    page = client.get(scene)
    assert bodies(page) == ["Para Íñigo"] and "as ana does" in texts(page, ".viewing-as")[0]
    assert client.get(reverse("edit_scene", args=[cast.scene.uid])).status_code == 404
    assert not texts(
        client.get(reverse("search", args=[cast.campaign.uid]), {"q": "chist"}), ".hits"
    )
    compose = reverse("compose", args=[cast.scene.uid])
    assert client.post(compose, {"body": "a"}, headers={"HX-Request": "true"}).status_code == 403
    assert "Nothing can be changed while" in client.post(compose, {"body": "a"}, follow=True).text
    assert Post.objects.count() == 2 and not ReadMark.objects.exists()
    client.post(switch)
    assert bodies(client.get(scene)) == ["Chist", "Para Íñigo"]


def test_only_a_gm_can_view_as_someone_and_only_while_a_gm(cast, as_user):
    whisper(cast, cast.bruna)
    client, switch = as_user(cast.gm), reverse("view_as", args=[cast.campaign.uid])
    assert as_user(cast.ana).post(switch, {"user": "bea"}).status_code == 404
    assert "No player or spectator" in client.post(switch, {"user": "outsider"}, follow=True).text
    client.post(switch, {"user": "bea"})
    Post.objects.update(author=None)
    Member.objects.filter(user=cast.gm).update(role="player")
    assert bodies(client.get(cast.scene.get_absolute_url())) == []
