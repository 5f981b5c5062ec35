"""A page that is already open loses the posts that its reader may no longer see."""

from django.urls import reverse

from tests.campaigns.story.pages import bodies, soup
from tests.campaigns.story.test_thread import fill, poll_address


def still_shown(answer):
    return soup(answer).select_one("#poll")["data-shown"].split()


def hide(client, post):
    client.post(reverse("edit_post", args=[post.uid]), {"body": "Chist", "to": "gm"})


def test_a_post_made_private_is_taken_off_and_never_named(cast, as_user, read):
    kept, hidden = cast.post(cast.gm), cast.post(cast.gm)
    client, address = as_user(cast.ana), poll_address(read(cast.ana))
    hide(as_user(cast.gm), hidden)
    answer = client.get(address)
    assert still_shown(answer) == [kept.uid]
    assert hidden.uid not in answer.text and "Chist" not in answer.text
    assert client.get(poll_address(answer)).status_code == 204


def test_who_never_saw_it_is_told_nothing(cast, as_user, read):
    cast.post(cast.gm)
    address = poll_address(read(cast.ana))
    hide(as_user(cast.gm), cast.post(cast.gm))
    secret = cast.post(cast.gm, private=True, recipients=(cast.bruna.uid,))
    as_user(cast.gm).post(reverse("delete_post", args=[secret.uid]))
    assert as_user(cast.ana).get(address).status_code == 204
    assert poll_address(read(cast.ana)) == address


def test_an_earlier_page_follows_its_own_posts_and_no_later_ones(cast, as_user, read):
    posts = fill(cast, 30)
    client, address = as_user(cast.ana), poll_address(read(cast.ana, **{"from": "start"}))
    cast.post(cast.gm)
    assert client.get(address).status_code == 204
    hide(as_user(cast.gm), posts[19])
    as_user(cast.gm).post(reverse("delete_post", args=[posts[3].uid]))
    answer = client.get(address)
    assert still_shown(answer) == [post.uid for post in posts[:19]]
    assert "This post was deleted" in answer.text and not bodies(answer)
    assert client.get(poll_address(answer)).status_code == 204
