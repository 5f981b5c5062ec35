import pytest
from django.urls import reverse

from campaigns.story.reading.unread import unread_scenes
from tests.campaigns.story.pages import texts
from tests.campaigns.story.test_thread import fill, poll_address


def unread(user):
    return [each.url for each in unread_scenes(user)]


@pytest.fixture
def edit(cast, as_user):
    def as_gm(post, body="Chist", **fields):
        address = reverse("edit_post", args=[post.uid])
        assert as_user(cast.gm).post(address, {"body": body, **fields}).status_code == 302

    return as_gm


def test_quoting_from_an_earlier_page_leaves_later_posts_unread(cast, as_user, read):
    posts = fill(cast, 70)
    read(cast.ana, **{"from": "start"})
    address = poll_address(read(cast.ana, quote=posts[3].uid))
    for _ in range(2):
        assert unread(cast.ana) == [posts[20].get_absolute_url()]
        cast.post(cast.ana)
        address = poll_address(as_user(cast.ana).get(address))
    assert unread(cast.ana) == [posts[20].get_absolute_url()]


def test_who_quotes_with_nothing_unread_goes_on_reading(cast, as_user, read):
    post = cast.post(cast.gm)
    read(cast.ana)
    address = poll_address(read(cast.ana, quote=post.uid))
    cast.post(cast.gm)
    as_user(cast.ana).get(address)
    assert unread(cast.ana) == []


@pytest.mark.parametrize("to", ["all", "chosen"])
def test_an_old_post_that_reaches_me_now_is_unread_until_i_see_it(cast, read, edit, to):
    secret = cast.post(cast.gm, private=True)
    fill(cast, 50)
    read(cast.ana)
    edit(secret, to=to, recipients=[cast.inigo.uid] if to == "chosen" else [])
    read(cast.ana)
    assert unread(cast.ana) == [secret.get_absolute_url()]
    page = read(cast.ana, secret.get_absolute_url())
    assert texts(page, ".unread-line + article .prose") == ["Chist"]
    assert unread(cast.ana) == []


def test_that_mark_goes_if_the_post_is_taken_back(cast, as_user, read, edit):
    secret = cast.post(cast.gm, private=True)
    cast.post(cast.gm)
    read(cast.ana), read(cast.bea)
    edit(secret, recipients=[cast.inigo.uid, cast.bruna.uid])
    edit(secret, recipients=[cast.bruna.uid])
    assert (unread(cast.ana), unread(cast.bea)) == ([], [secret.get_absolute_url()])
    as_user(cast.gm).post(reverse("delete_post", args=[secret.uid]))
    assert unread(cast.bea) == []


def test_a_later_mention_and_a_revealed_roll_are_unread_until_a_poll_brings_them(
    cast, as_user, read, edit
):
    covered, post = cast.post(cast.gm, "", formula="1d6", audience="gm"), cast.post(cast.gm)
    address = poll_address(read(cast.ana))
    edit(post, "@ana")
    assert unread(cast.ana) == [post.get_absolute_url()]
    as_user(cast.gm).post(reverse("reveal", args=[covered.uid, covered.cards.get().uid]))
    assert unread(cast.ana) == [covered.get_absolute_url()]
    as_user(cast.ana).get(address)
    assert unread(cast.ana) == []
