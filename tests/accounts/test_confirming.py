"""An address is confirmed by a password reset too, and its owner knows when it is not."""

import pytest
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.test import Client

from accounts.models import Mail, save_fields
from tests.accounts.test_auth_forms import NURIA, link_in
from tests.cast import person
from tests.factories import UserFactory
from tests.pages import visit

pytestmark = pytest.mark.django_db
NEW = dict.fromkeys(("password1", "password2"), "another dull password")


@pytest.fixture
def nuria(django_user_model):
    Client().post("/accounts/signup/", NURIA)
    return django_user_model.objects.get()


@pytest.fixture
def link_to(mailoutbox):
    def ask(address):
        Client().post("/accounts/password/reset/", {"email": address})
        return link_in(mailoutbox[-1])

    return ask


def reset(link):
    client = Client()
    assert "Your password is changed" in client.post(client.get(link).url, NEW, follow=True).text


def confirmed():
    return list(EmailAddress.objects.filter(verified=True).values_list("email", flat=True))


def test_a_reset_confirms_the_address_and_merely_opening_its_link_does_not(nuria, link_to):
    link = link_to("Nuria@example.test")
    Client().get(link, follow=True)
    assert not nuria.has_confirmed_address()
    reset(link)
    assert nuria.has_confirmed_address()


def test_so_it_does_for_an_account_that_an_operator_made(link_to):
    ana = UserFactory(username="ana", confirmed=False)
    reset(link_to("ana@example.test"))
    assert ana.has_confirmed_address()


def test_a_reset_confirms_only_the_address_that_its_link_went_to(nuria, link_to):
    EmailAddress.objects.create(user=nuria, email="other@example.test")
    link = link_to("other@example.test")
    link_to(nuria.email)
    reset(link)
    assert confirmed() == ["other@example.test"]
    assert not nuria.has_confirmed_address()


def test_a_link_that_names_no_address_still_resets_and_confirms_nothing(nuria):
    key = EmailAwarePasswordResetTokenGenerator().make_token(nuria)
    reset(f"/accounts/password/reset/key/{user_pk_to_url_str(nuria)}-{key}/")
    assert confirmed() == []


def test_whats_new_says_why_no_mail_comes_and_sends_the_link_again(nuria, mailoutbox, time_machine):
    time_machine.move_to(nuria.date_joined.timestamp() + 600)
    page = visit(nuria, "home")
    assert "You get no mail about your turns until you confirm nuria@example.test" in page.text
    page.press("Send me the link")
    assert len(mailoutbox) == 2
    Client().post(link_in(mailoutbox[1]))
    assert "no mail" not in visit(nuria, "home").text


def test_nobody_else_is_asked_to_confirm(nuria):
    save_fields(nuria, mail=Mail.NEVER)
    for user in nuria, person("ana"), UserFactory(email="", confirmed=False):
        assert "no mail" not in visit(user, "home").text
