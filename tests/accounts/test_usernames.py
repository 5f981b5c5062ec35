"""A username is the same in any letter case, in any alphabet."""

import unicodedata

import pytest
from django.test import Client

from accounts.models import User
from tests.cast import PASSWORD
from tests.factories import UserFactory
from tirada import cli

pytestmark = pytest.mark.django_db
PAIRS = [("Ana", "ana"), ("Álvaro", "álvaro"), ("íñigo", "ÍÑIGO"), ("Юля", "юля")]


def sign_up(username, email):
    data = {"username": username, "email": email, "password1": PASSWORD}
    return Client().post("/accounts/signup/", data)


def logged_in_as(typed, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": typed, "password": password})
    return client.get("/").wsgi_request.user.username


@pytest.mark.parametrize(("name", "typed"), PAIRS)
def test_another_case_logs_in_and_cannot_sign_up(name, typed):
    assert sign_up(name, "one@example.test").status_code == 302
    assert "already exists" in sign_up(typed, "two@example.test").text
    assert logged_in_as(typed) == cli.find_user(typed).username == name
    assert logged_in_as(typed, "not the password") == ""


def test_an_accent_makes_another_name_however_it_is_encoded():
    sign_up("Álvaro", "one@example.test")
    assert logged_in_as("Alvaro") == logged_in_as(".lvaro") == logged_in_as("(") == ""
    assert logged_in_as(unicodedata.normalize("NFD", "álvaro")) == "Álvaro"
    assert sign_up("Alvaro", "two@example.test").status_code == 302


@pytest.mark.parametrize("names", PAIRS[:2])
def test_accounts_that_already_clash_both_keep_working(names):
    for number, name in enumerate(names):
        UserFactory(username=name, email=f"{number}@example.test")
    for name in names:
        assert logged_in_as(name) == cli.find_user(name).username == name


def test_a_spelling_that_fits_two_accounts_goes_by_the_password_and_is_no_token():
    UserFactory(username="Álvaro", email="one@example.test")
    UserFactory(username="álvaro", email="two@example.test", password="another password")
    assert logged_in_as("ÁLVARO") == "Álvaro"
    assert logged_in_as("ÁLVARO", "another password") == "álvaro"
    with pytest.raises(cli.CommandError, match="Álvaro or álvaro"):
        cli.find_user("ÁLVARO")


def test_a_closed_account_opens_in_no_case():
    UserFactory(username="Álvaro", email="one@example.test", is_active=False)
    assert logged_in_as("álvaro") == ""


def test_an_operator_cannot_add_a_clash(admin_client):
    UserFactory(username="Álvaro", email="one@example.test")
    data = {"username": "álvaro", "password1": PASSWORD, "password2": PASSWORD}
    assert "already exists" in admin_client.post("/admin/accounts/user/add/", data).text
    assert not User.objects.filter(username="álvaro").exists()
