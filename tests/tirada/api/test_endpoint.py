import pytest

from campaigns.models import Campaign, Post, Scene
from tests.cast import Group
from tests.tirada.api.bot import Bot, error


@pytest.fixture
def posts(group):
    return f"/scenes/{group.scene.uid}/posts/"


def test_campaigns_are_your_own_or_with_no_token_the_public_ones(group, bot):
    other = Group("extincion", public=True).campaign
    other.members.filter(user=group.ana).delete()
    (mine,) = bot(group.ana).all("/campaigns/")
    assert (mine["id"], mine["name"]) == (group.campaign.uid, "Ash Harbour")
    assert (mine["system"], mine["role"]) == ("deathwatch", "player")
    assert bot(group.outsider).all("/campaigns/") == []
    for listed in (bot(None).all("/campaigns/"), bot(group.ana).all("/campaigns/", public="true")):
        assert [(each["id"], each["role"]) for each in listed] == [(other.uid, None)]


def every_read(group):
    kai, ork = group.sheet("Kai", group.ana), group.sheet("Ork")
    fight, post = group.fight(kai, ork), group.post(group.gm, formula="1d6")
    lists = "rolls scenes characters templates fights questions orders tests clock"
    return [
        *("", "rolls.csv", "rolls.jsonl", f"characters/{kai}/"),
        *(f"{name}/" for name in lists.split()),
        *(f"/scenes/{group.scene.uid}/", f"/scenes/{group.scene.uid}/posts/"),
        *(f"/posts/{post.uid}/", f"/rolls/{post.cards.get().rolls.get().uid}/"),
        f"/fights/{fight.uid}/",
    ]


def test_a_private_campaign_is_a_404_to_strangers_and_a_public_one_reads_anywhere(group, bot):
    paths, nobody, outsider = every_read(group), bot(None), bot(group.outsider)
    for path in paths:
        assert error(nobody.get(path)) == error(outsider.get(path)) == (404, "not_found", None)
    Campaign.objects.update(public=True)
    for path in paths:
        response = nobody.get(path, {"Origin": "https://elsewhere.example"})
        assert (response.status_code, response["Access-Control-Allow-Origin"]) == (200, "*"), path


def test_a_closed_cast_hides_its_scene_posts_rolls_and_fight(group, bot):
    paths = [path for path in every_read(group) if path.startswith("/")]
    Scene.objects.update(limited=True)
    bea = bot(group.bea)
    assert {bea.get(path).status_code for path in paths} == {404}
    assert bea.all("scenes/") == bea.all("fights/") == []
    assert {each["fight"] for each in bea.all("characters/")} == {None}


def test_another_origin_may_send_a_token_but_a_cookie_only_reads(group, as_user, posts):
    asked = as_user(None).options(f"/api/v1{posts}")
    assert asked.status_code == 204 and "Authorization" in asked["Access-Control-Allow-Headers"]
    browser = as_user(group.gm)
    read = browser.get(f"/api/v1{posts}")
    assert (read.status_code, read.has_header("Access-Control-Allow-Credentials")) == (200, False)
    assert browser.post(f"/api/v1{posts}", {"body": "Hi"}, "application/json").status_code == 401


def test_writing_takes_a_live_read_write_token_of_a_player(group, bot, posts):
    def attempt(caller):
        return error(caller.post(posts, {"body": "Hi"}))[:2]

    assert attempt(bot(None)) == (401, "not_authenticated")
    assert attempt(bot(group.ana, writes=False)) == (403, "read_only")
    assert attempt(bot(group.spectator)) == (403, "forbidden")
    assert attempt(bot(group.outsider)) == (404, "not_found")
    ana = bot(group.ana)
    Campaign.objects.update(archived=True)
    assert attempt(ana) == (409, "declined")
    group.ana.tokens.all().delete()
    assert attempt(ana) == (401, "authentication_failed")
    assert not Post.objects.exists()


@pytest.mark.parametrize(
    ("body", "status", "field"),
    [
        (b"{", 400, None),
        (b"[]", 400, None),
        (b"[" * 100_000, 400, None),
        (b'{"body": "\xff"}', 400, None),
        (b'{"body": "\\ud800"}', 400, None),
        (b'{"body": "a", "notes": "\\u0000"}', 400, None),
        (b'{"body": 3}', 400, "body"),
        (b'{"bodi": "typo"}', 400, "bodi"),
        (b'{"body": "a", "formula": "1d0"}', 409, "formula"),
        (b'{"body": "' + b"a" * 50_001 + b'"}', 400, "body"),
        (b'{"body": "' + b"a" * 3_000_000 + b'"}', 413, None),
        (b"{}", 409, None),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_body_gets_the_usual_error(group, bot, posts, body, status, field):
    assert error(bot(group.ana).post(posts, body))[::2] == (status, field)
    assert not Post.objects.exists()


def test_a_wrong_address_or_method_gets_the_usual_error(group, bot):
    ana = bot(group.ana)
    assert error(ana.get("/nothing/")) == (404, "not_found", None)
    assert error(ana.post("rolls/")) == (405, "method_not_allowed", None)


def test_errors_come_in_the_users_language(group, bot):
    group.ana.language = "es"
    group.ana.save()
    refusal = bot(group.ana).post("clock/", {"advance_hours": 1}).json()
    assert refusal["detail"] == "Eso solo puede hacerlo el director."


def test_a_key_makes_a_request_act_once(group, bot, posts):
    ana, data = bot(group.ana), {"body": "Once", "formula": "1d100"}
    first, again = (ana.post(posts, data, key="k") for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert error(ana.post(posts, {"body": "Other"}, key="k"))[:2] == (409, "key_reused")
    assert Post.objects.count() == group.campaign.rolls.count() == 1
    assert bot(group.bea).post(posts, data, key="k").json()["id"] != first.json()["id"]


def test_a_refusal_does_not_use_up_its_key(group, bot, posts):
    assert bot(group.ana).post(posts, {"body": ""}, key="k").status_code == 409
    assert bot(group.ana).post(posts, {"body": "Now"}, key="k").status_code == 201


def test_only_the_gm_moves_the_clock_and_within_the_limit(group):
    gm, ana = Bot(group, group.gm), Bot(group, group.ana)
    assert gm.do("clock/", {"advance_hours": 25.5})["label"] == "Day 2, 01:30"
    assert error(ana.post("clock/", {"advance_hours": 1}))[0] == 403
    for hours in (0, -1, "2", None):
        assert error(gm.post("clock/", {"advance_hours": hours})) == (
            400,
            "invalid",
            "advance_hours",
        )
    assert "3653 days" in gm.post("clock/", {"advance_hours": 24 * 3654}).json()["detail"]
    assert ana.read("clock/")["seconds"] == 91_800


def test_even_a_fault_of_the_servers_has_the_usual_shape(group, bot, monkeypatch, caplog):
    monkeypatch.setattr("tirada.api.campaigns._clock", lambda campaign: 1 / 0)
    ana = bot(group.ana)
    ana.client.raise_request_exception = False
    assert error(ana.get("clock/")) == (500, "server_error", None)
    assert "ZeroDivisionError" in caplog.text


def test_a_post_sent_without_its_final_slash_is_not_turned_into_a_read(group, bot, posts):
    ana, url = bot(group.ana), f"/api/v1{posts}".removesuffix("/")
    sent = ana.client.post(f"{url}?a=1", {"body": "Hi"}, "application/json")
    assert (error(sent), sent["Location"]) == ((308, "moved", None), f"{url}/?a=1")
    assert error(ana.get("nothing")) == (404, "not_found", None)
