import re
from datetime import UTC, date, datetime

import pytest
from django.test import Client

from accounts import tokens, unsubscribing
from accounts.models import Token
from tests.cast import person

pytestmark = pytest.mark.django_db
CHOICES = {"language": "es", "time_zone": "Atlantic/Canary", "mail": "daily"}


@pytest.fixture
def ana(as_user, time_machine):
    time_machine.move_to(datetime(2030, 3, 10, 12, tzinfo=UTC))
    return as_user(person("ana"))


def test_preferences_are_saved_and_confirmed_in_the_new_language(ana):
    assert "Preferencias guardadas" in ana.post("/profile/", CHOICES, follow=True).text
    assert {name: getattr(person("ana"), name) for name in CHOICES} == CHOICES


@pytest.mark.parametrize("field", CHOICES)
def test_a_choice_that_is_not_on_the_list_is_refused(ana, field):
    assert "valid choice" in ana.post("/profile/", CHOICES | {field: "other"}).text
    assert person("ana").language == ""


def test_days_away_are_marked_and_ended(ana):
    days = {"away_from": "2030-03-12", "away_until": "2030-03-14"}
    assert "Away from 12 Mar to 14 Mar" in ana.post("/profile/away/", days, follow=True).text
    away = [day for day in range(10, 17) if person("ana").is_away(date(2030, 3, day))]
    assert away == [12, 13, 14]
    ana.post("/profile/away/", days | {"back": ""})
    assert not person("ana").has_days_away


@pytest.mark.parametrize(
    ("first", "last", "why"),
    [
        ("2030-03-12", "", "Say which is your last day"),
        ("2030-03-12", "2030-03-11", "comes before the first"),
        ("", "2030-03-09", "already passed"),
        ("", "9999-12-31", "up to a year ahead"),
        ("soon", "2030-03-14", "valid date"),
    ],
)
def test_impossible_days_away_are_refused(ana, first, last, why):
    assert why in ana.post("/profile/away/", {"away_from": first, "away_until": last}).text
    assert person("ana").away_until is None


@pytest.mark.parametrize("writes", [False, True])
def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(ana, as_user, writes):
    page = ana.post("/profile/tokens/", {"name": "bot", "writes": writes})
    secret = re.search(r'value="(tirada_[^"]+)"', page.text)[1]
    assert tokens.find(secret).writes is writes
    profile = ana.get("/profile/").text
    assert secret not in profile
    revoke = {"token": re.search(r'name="token" value="(\w+)"', profile)[1]}
    as_user(person("bea")).post("/profile/tokens/revoke/", revoke)
    assert tokens.find(secret)
    ana.post("/profile/tokens/revoke/", revoke)
    assert tokens.find(secret) is None


def test_a_reload_makes_no_second_token(ana):
    for _ in range(2):
        page = ana.post("/profile/tokens/", {"name": "bot"})
    assert "already have a token" in page.text
    assert Token.objects.count() == 1


def test_one_post_with_no_login_unsubscribes_but_opening_the_link_does_not():
    link, client = unsubscribing.link(person("ana")), Client(enforce_csrf_checks=True)
    assert "Stop mailing me" in client.get(link).text
    assert client.post(link[:-3] + "/").status_code == 404
    assert person("ana").mail == "at_once"
    assert client.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert person("ana").mail == "never"
