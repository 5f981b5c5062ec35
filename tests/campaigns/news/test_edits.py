import pytest
from django.urls import reverse

from campaigns.tasks import sweep_mail


@pytest.fixture
def edit(group, as_user):
    def as_gm(post, body, **fields):
        address = reverse("edit_post", args=[post.uid])
        assert as_user(group.gm).post(address, {"body": body, **fields}).status_code == 302

    return as_gm


def subjects(postbox):
    sweep_mail()
    mails, postbox.mails = postbox.mails, []
    return sorted((mail["To"].partition("@")[0], mail["Subject"].strip()) for mail in mails)


def test_a_mention_added_later_is_told_once_even_to_who_had_read_the_post(
    group, postbox, as_user, edit
):
    post = group.post(group.gm, "<p>Your move, @bea</p>")
    subjects(postbox)
    as_user(group.ana).get(group.scene.get_absolute_url())
    edit(post, "Your move, @bea and @ana")
    assert subjects(postbox) == [("ana", "[Ash Harbour] Narrator mentions you in “The docks”")]
    edit(post, "Your move, @bea and @ana!")
    assert subjects(postbox) == []


def test_an_edit_before_the_mail_goes_does_not_put_the_post_in_it_twice(group, postbox, edit):
    edit(group.post(group.gm), "Your move, @ana")
    sweep_mail()
    assert postbox.text_to(group.ana).count("Your move") == 1
    assert "mentions you" in postbox.text_to(group.ana)


def test_a_recipient_added_later_is_told_and_nobody_else(group, postbox, as_user, edit):
    inigo, bruna = group.persona("Íñigo", group.ana), group.persona("Bruna", group.bea)
    post = group.post(group.gm, private=True, recipients=(inigo.uid,))
    group.post(group.gm)
    subjects(postbox)
    as_user(group.bea).get(group.scene.get_absolute_url())
    edit(post, "Not a word to @spectator", recipients=[inigo.uid, bruna.uid])
    assert subjects(postbox) == [("bea", "[Ash Harbour] Narrator, in private, in “The docks”")]
