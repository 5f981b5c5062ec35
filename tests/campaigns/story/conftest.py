import pytest
from django.urls import reverse


@pytest.fixture
def cast(group):
    """The table, with Ana playing Íñigo and Bea playing Bruna."""
    group.inigo, group.bruna = group.persona("Íñigo", group.ana), group.persona("Bruna", group.bea)
    return group


@pytest.fixture
def send(cast, as_user):
    """Sends the composer as htmx does."""

    def post(user, scene=None, **fields):
        address = reverse("compose", args=[(scene or cast.scene).uid])
        return as_user(user).post(address, fields, headers={"HX-Request": "true"})

    return post


@pytest.fixture
def read(cast, as_user):
    """The text of a page that must exist: by default, the scene's."""

    def get(user, address=None, **query):
        response = as_user(user).get(
            address or cast.scene.get_absolute_url(), query or None, follow=True
        )
        assert response.status_code == 200
        return response.text

    return get
