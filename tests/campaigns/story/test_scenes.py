from django.urls import reverse

from campaigns.locking import Declined
from campaigns.models import Scene
from campaigns.signals import scene_closed
from tests.campaigns.story.pages import errors, soup, texts


def test_scenes_are_listed_pinned_first_and_then_as_the_gm_orders_them(cast, as_user, read):
    client, new = as_user(cast.gm), reverse("new_scene", args=[cast.campaign.uid])
    for fields in (
        {"title": "B", "once": "k"},
        {"title": "B", "once": "k"},
        {"title": "C", "pinned": "on"},
    ):
        client.post(new, fields)

    def titles():
        return texts(read(cast.ana, cast.campaign.get_absolute_url()), ".scene-title")

    assert titles() == ["C", "The docks", "B"]
    for _ in range(2):
        client.post(reverse("move_scene", args=[Scene.objects.get(title="B").uid]), {"up": ""})
        assert titles() == ["C", "B", "The docks"]
    assert as_user(cast.ana).post(new, {"title": "D"}).status_code == 404


def test_a_closed_scene_takes_no_posts(cast, as_user, send, read):
    as_user(cast.gm).post(
        reverse("edit_scene", args=[cast.scene.uid]), {"title": "a", "closed": "on"}
    )
    assert "closed" in errors(send(cast.ana, body="Hola"))
    assert not soup(read(cast.ana)).select("#composer")


def test_a_receiver_can_stop_a_scene_from_closing(cast, as_user):
    def refuse(**_):
        raise Declined("not_now", "Not now.")

    scene_closed.connect(refuse)
    try:
        fields = {"title": "a", "closed": "on", "gm_notes": "Mis notas"}
        response = as_user(cast.gm).post(reverse("edit_scene", args=[cast.scene.uid]), fields)
    finally:
        scene_closed.disconnect(refuse)
    assert errors(response) == "Not now." and "Mis notas" in response.text
    assert not Scene.objects.get().closed
