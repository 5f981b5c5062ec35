import pytest
from bs4 import BeautifulSoup
from django.conf import settings


@pytest.mark.django_db
def test_each_language_has_the_whole_guide_in_its_own_words(client):
    pages = [
        BeautifulSoup(client.get("/guide/", headers={"Accept-Language": code}).text, "html.parser")
        for code, _name in settings.LANGUAGES
    ]
    parts = [page.select(".guide > *") for page in pages]
    assert len({tuple(part.name for part in guide) for guide in parts}) == 1
    assert all(len({part.text for part in same}) == len(pages) for same in zip(*parts, strict=True))
