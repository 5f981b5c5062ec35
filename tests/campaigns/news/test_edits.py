import pytest
from django.urls import reverse

from campaigns.tasks import sweep_mail


@pytest.fixture
def edit(table, as_user):
    def as_gm(post, body, **fields):
        address = reverse("edit_post", args=[post.uid])
        assert as_user(table.gm).post(address, {"body": body, **fields}).status_code == 302

    return as_gm


def subjects(postbox):
    sweep_mail()
    mails, postbox.mails = postbox.mails, []
    return sorted((mail["To"].partition("@")[0], mail["Subject"].strip()) for mail in mails)


def test_a_mention_added_later_is_told_once_even_to_who_had_read_the_post(
    table, postbox, as_user, edit
):
    post = table.post(table.gm, "<p>Your move, @bea</p>")
    subjects(postbox)
    as_user(table.ana).get(table.scene.get_absolute_url())
    edit(post, "Your move, @bea and @ana")
    assert subjects(postbox) == [("ana", "[Ash Harbour] Narrator mentions you in “The docks”")]
    edit(post, "Your move, @bea and @ana!")
    assert subjects(postbox) == []


def test_an_edit_before_the_mail_goes_does_not_put_the_post_in_it_twice(table, postbox, edit):
    edit(table.post(table.gm), "Your move, @ana")
    sweep_mail()
    assert postbox.text_to(table.ana).count("Your move") == 1
    assert "mentions you" in postbox.text_to(table.ana)


def test_a_recipient_added_later_is_told_and_nobody_else(table, postbox, as_user, edit):
    inigo, bruna = table.persona("Íñigo", table.ana), table.persona("Bruna", table.bea)
    post = table.post(table.gm, private=True, recipients=(inigo.uid,))
    table.post(table.gm)
    subjects(postbox)
    as_user(table.bea).get(table.scene.get_absolute_url())
    edit(post, "Not a word to @spectator", recipients=[inigo.uid, bruna.uid])
    assert subjects(postbox) == [("bea", "[Ash Harbour] Narrator, in private, in “The docks”")]
