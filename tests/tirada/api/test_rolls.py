import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection

from campaigns.models import Campaign, Roll
from rules.events import Event, Figure, Who
from tests.campaigns.log.throwing import log, reveal, thrown, undo
from tests.tirada.api.bot import Bot, error

EXAMPLE = Path(__file__).parents[3] / "examples" / "follow_rolls.py"


def faces(page):
    return [roll["faces"][0] for roll in page["results"]]


def test_a_roll_has_the_fixed_fields(group, bot):
    kai = group.persona("Kai", group.ana)
    figures = (Figure("Skill", 55, "T1"), Figure("Smoke", -10))
    card = log(group, thrown(35, target=45, figures=figures, success=True, degrees=1), by=kai)
    (roll,) = bot(group.bea).all("rolls/")
    expected = {
        "character": kai.uid,
        "purpose": "test",
        "formula": "1d100",
        "faces": [35],
        "total": 35,
        "target": 45,
        "modifiers": [
            {"label": "Skill", "value": 55, "rule": "T1"},
            {"label": "Smoke", "value": -10, "rule": ""},
        ],
        "modifiers_add_to": "target",
        "success": True,
        "degrees": 1,
        "hidden": False,
        "voided": False,
        "post": card.post.uid,
    }
    assert {key: roll[key] for key in expected} == expected and roll["created"]
    assert bot(group.bea).read(f"/rolls/{roll['id']}/") == roll


def test_modifiers_that_add_to_the_die_say_so(group, bot):
    log(group, thrown(9, sides=20, total=12, target=13, figures=(Figure("Threat", 3),)))
    assert bot(group.ana).all("rolls/")[0]["modifiers_add_to"] == "total"


def test_an_npcs_roll_gives_away_no_number(group, bot):
    figures = (Figure("Strength", 7, secret=True),)
    made = thrown(4, sides=10, total=11, target=37, degrees=3, figures=figures, secret=True)
    log(group, made, by=group.persona("Ork"))
    (seen,) = bot(group.ana).all("rolls/")
    assert [seen[key] for key in ("total", "target", "degrees", "modifiers")] == [4, None, None, []]
    assert bot(group.gm).all("rolls/")[0]["total"] == 11


def test_a_character_hidden_since_is_neither_named_nor_found(group, bot):
    spy = group.persona("Spy")
    log(group, thrown(4), by=spy)
    group.campaign.personas.update(hidden=True)
    assert bot(group.ana).all("rolls/")[0]["character_name"] is None
    assert bot(group.ana).all("rolls/", character=spy.uid) == []


def test_a_void_does_not_point_at_a_hidden_roll(group, bot):
    again = Event("free_roll", Who("", "gm"), roll=thrown(2, key="b", replaces="a"), hidden=True)
    hidden = log(group, thrown(1, key="a"), again).rolls.get(hidden=True)
    assert bot(group.gm).all("rolls/")[0]["void"]["superseded_by"] == hidden.uid
    (seen,) = bot(group.ana).all("rolls/")
    assert seen["voided"] and seen["void"]["superseded_by"] is None
    assert error(bot(group.ana).get(f"/rolls/{hidden.uid}/")) == (404, "not_found", None)


def test_a_poll_brings_what_is_new_voided_or_revealed(group, bot):
    ana = bot(group.ana)
    empty = ana.read("rolls/")
    first, secret = log(group, thrown(1)), log(group, thrown(2), audience="gm")
    page = ana.read(empty["poll"])
    assert faces(page) == [1]
    log(group, thrown(3))
    undo(group, first)
    reveal(group, secret)
    page = ana.read(page["poll"])
    assert [(r["faces"], r["voided"]) for r in page["results"]] == [
        ([3], False),
        ([1], True),
        ([2], False),
    ]
    void = page["results"][1]["void"]
    assert (void["by"], void["kind"], void["reason"]) == ("gm", "undone", "Wrong target")
    assert faces(ana.read(page["poll"])) == []


def test_an_unchanged_poll_is_a_cheap_304_that_no_secret_moves(
    group, bot, django_assert_max_num_queries
):
    log(group, thrown(1))
    ana = bot(group.ana)
    before = ana.get("rolls/")
    poll = before.json()["poll"]
    etag = {"If-None-Match": ana.get(poll)["ETag"]}
    with django_assert_max_num_queries(4):
        assert ana.get(poll, etag).status_code == 304
    undo(group, log(group, thrown(2), audience="gm"))
    group.post(group.gm, private=True, formula="1d6")
    assert ana.get(poll, etag).status_code == 304
    assert ana.get("rolls/").content == before.content
    log(group, thrown(3))
    assert faces(ana.get(poll, etag).json()) == [3]


@pytest.mark.parametrize("crowd", [200, 1])
def test_cursors_walk_both_ways_even_inside_one_write(group, bot, monkeypatch, crowd):
    monkeypatch.setattr("tirada.api.rolls._CROWD", crowd)
    log(group, *(thrown(face, key=str(face)) for face in range(1, 6)))
    log(group, thrown(99), audience="gm")
    log(group, thrown(6), thrown(7, key="b"))
    ana, pages = bot(group.ana), []
    page = ana.read("rolls/", limit=2, cursor="end")
    assert page["next"] is None
    while page:
        pages.append(faces(page))
        page = page["previous"] and ana.read(page["previous"])
    assert pages == [[6, 7], [4, 5], [2, 3], [1]]
    assert faces({"results": ana.all("rolls/", limit=2)}) == [1, 2, 3, 4, 5, 6, 7]


def test_a_page_takes_few_queries(group, bot, django_assert_max_num_queries):
    for _ in range(12):
        log(group, thrown(1), thrown(2, key="b", replaces="test:0"))
    ana = bot(group.ana)
    deeper = ana.read("rolls/", limit=11)["next"]
    with django_assert_max_num_queries(8):
        assert len(ana.read(deeper)["results"]) == 11


@pytest.mark.parametrize(
    ("name", "value"),
    [("cursor", "?"), ("limit", "0"), ("limit", "501"), ("round", "x"), ("outcome", "maybe")],
)
def test_a_bad_parameter_is_named(group, bot, name, value):
    assert error(bot(group.ana).get("rolls/", **{name: value})) == (400, "invalid", name)


def test_exports_take_the_filters_and_keep_the_secrets(group, bot):
    log(group, thrown(1, success=True), thrown(2, key="b", success=False))
    log(group, thrown(3, success=True), audience="gm")
    for name, lines in (("rolls.csv", 2), ("rolls.jsonl", 1)):
        response = bot(group.ana).get(name, outcome="success")
        assert len(b"".join(response.streaming_content).splitlines()) == lines


def test_a_poller_gets_every_roll_exactly_once_while_others_write(transactional_db, group):
    """On PostgreSQL when DATABASE_URL is set, where ids and clocks can commit out of order."""
    writers = [Bot(group, user) for user in (group.ana, group.bea, group.gm) * 2]
    poller, path = Bot(group, group.spectator), f"/scenes/{group.scene.uid}/posts/"

    def write(writer):
        try:
            for turn in range(15):
                audience = "gm" if turn % 5 == 4 else "open"
                post = writer.do(path, {"body": "Again.", "formula": "1d6", "audience": audience})
                if turn % 5 >= 3:
                    own = SimpleNamespace(campaign=Campaign.objects.get(), gm=group.gm)
                    card = own.campaign.cards.get(post__uid=post["id"])
                    (reveal if audience == "gm" else undo)(own, card)
        finally:
            connection.close()

    seen, url, polls_with_news = Counter(), poller.read("rolls/", limit=4)["poll"], 0
    with ThreadPoolExecutor(len(writers)) as pool:
        jobs = [pool.submit(write, writer) for writer in writers]
        while True:
            finished = all(job.done() for job in jobs)
            page = poller.read(url)
            seen.update((roll["id"], roll["voided"]) for roll in page["results"])
            polls_with_news += bool(page["results"]) and not finished
            url = page["poll"]
            if finished and not page["next"]:
                break
    assert not [job.exception() for job in jobs if job.exception()] and polls_with_news > 1
    final = {(roll.uid, roll.voided is not None) for roll in Roll.objects.all()}
    assert len(final) == 90 and sum(void for _uid, void in final) == 18
    assert final <= set(seen) and set(seen.values()) == {1}


def test_the_example_follows_the_log_across_runs(live_server, transactional_db, group, tmp_path):
    def follow(token, site=live_server.url):
        command = [sys.executable, EXAMPLE, site, group.campaign.uid, "--once"]
        command += ["--bookmark", tmp_path / "cursor"]
        env = os.environ | {"TIRADA_TOKEN": token, "no_proxy": "*"}
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    token, kai = Bot(group, group.ana, writes=False).token, group.persona("Kai", group.ana)
    assert "HTTP Error 404" in follow(token, f"{live_server.url}/c/abc").stderr.splitlines()[-1]
    assert "begins with https://" in follow(token, "localhost").stderr
    card = log(group, thrown(12, success=True), by=kai)
    log(group, *(thrown(5, key=str(n)) for n in range(120)))
    assert follow(token).stdout.splitlines() == [
        "Kai: Test [12] = 12, success",
        *["gm: Test [5] = 5"] * 120,
    ]
    undo(group, card)
    assert follow(token).stdout == "VOID Kai: Test [12] = 12, success\n"
    assert "revoked" in follow("wrong").stderr
