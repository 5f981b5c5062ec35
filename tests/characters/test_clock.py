from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Card, Post
from characters.tasks import sweep_recovery
from tests.cast import Table
from tests.characters.ward import DAY, HOUR, health, jump, marine, set_pace, spacer

STOPPED = "jobs have stopped"


@pytest.fixture
def gm(table, as_user, dice):
    return as_user(table.gm)


def url(name, table):
    return reverse(name, args=[table.campaign.uid])


def press(gm, table, **form):
    page = gm.post(url("set_clock", table), {"next": url("infirmary", table), **form}, follow=True)
    table.campaign.refresh_from_db()
    return page.text


def test_changing_speed_keeps_the_time_already_passed(table, gm, time_machine):
    time_machine.move_to("2027-03-01", tick=False)
    press(gm, table, speed=1)
    time_machine.shift(timedelta(hours=2))
    press(gm, table, speed=24)
    time_machine.shift(timedelta(hours=1))
    press(gm, table, speed=24, pause="")
    time_machine.shift(timedelta(days=9))
    assert table.campaign.story_time() == 2 * HOUR + DAY


def test_the_preview_names_who_is_affected_and_changes_nothing(table, gm):
    light = marine(table, "Oren", table.ana, 5)
    marine(table, "Halvard", table.bea, 12)
    table.fight(marine(table, "Tacitus", table.bea, 5), marine(table, "Cultist", None, 0))
    page = gm.get(url("infirmary", table), {"days": 2, "hours": ""})
    assert [each.actor.name for each in page.context["affected"]] == ["Oren"]
    assert "skipping this time: Tacitus, Cultist" in page.text
    assert health(table, light) == 15
    assert not Card.objects.filter(automatic=True)


def test_a_jump_sent_twice_happens_once(table, gm):
    uid = marine(table, "Oren", table.ana, 5)
    for _ in range(2):
        press(gm, table, days=2, hours=3, once="the same")
    assert (table.campaign.story_time(), health(table, uid)) == (2 * DAY + 3 * HOUR, 17)


def test_the_longest_jump_works(table, gm):
    uid = marine(table, "Oren", table.ana, 19)
    marine(table, "Untended", table.bea, 20, critical=3)
    press(gm, table, days=3653)
    assert (table.campaign.story_time(), health(table, uid)) == (3653 * DAY, 20)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"days": 3654}, "at most 3653 days"),
        ({"days": "9" * 400}, "at most 3653 days"),
        ({"days": 0, "hours": 0}, "only jumps forward"),
        ({"days": -1, "hours": 30}, "greater than or equal to 0"),
        ({"days": "soon", "hours": 1}, "whole number"),
        ({"speed": 0}, "from 1 to 86400"),
        ({"speed": "fast"}, "from 1 to 86400"),
        ({"speed": "9" * 5000}, "from 1 to 86400"),
    ],
)
def test_a_bad_jump_or_speed_is_refused_by_its_cause(table, gm, form, cause):
    assert cause in press(gm, table, **form)
    assert (table.campaign.story_time(), table.campaign.clock_running) == (0, False)
    if "days" in form:
        assert cause in gm.get(url("infirmary", table), form).text


@pytest.mark.parametrize("who", ["ana", "spectator", "outsider"])
def test_only_the_gm_has_the_infirmary_and_the_clock(table, as_user, who):
    client = as_user(getattr(table, who))
    assert client.get(url("infirmary", table)).status_code == 404
    for name in ("set_clock", "whole_party"):
        assert client.post(url(name, table), {"days": 1}).status_code == 404


def test_the_infirmary_shows_wounds_rests_and_carers(table, gm):
    medic = marine(table, "Medic", table.bea, 0, skills=[{"name": "medicae"}])
    patient = marine(table, "Oren", table.ana, 8, resting=True)
    marine(table, "Sound cultist", None, 0)
    table.act(table.bea, medic, ("extended_care", {"patients": [patient]}))
    jump(table, 15 * HOUR)
    page = gm.get(url("infirmary", table)).text
    assert "+4 in 9 hours" in page
    assert "In the care of Medic" in page
    assert "In the care of Oren" not in page
    assert "Sound cultist" not in page


def test_the_infirmary_takes_as_many_queries_for_eight_as_for_one(
    table, gm, django_assert_num_queries
):
    marine(table, "Oren", table.ana, 5)
    gm.get(url("infirmary", table))
    with CaptureQueriesContext(connection) as one:
        gm.get(url("infirmary", table))
    count = len(one)
    for n in range(7):
        marine(table, f"Brother {n}", table.bea, 5)
    with django_assert_num_queries(count):
        gm.get(url("infirmary", table))


def test_the_party_is_sent_to_rest_leaving_out_whoever_cannot(db, as_user, dice):
    crew = Table("extincion")
    early = spacer(crew, "Gael", crew.ana, "coffee_break")
    jump(crew, 2 * HOUR)
    late = crew.sheet("Lu", crew.bea, constitution=13, max_hp=12, hp=2)
    form = {"who": [early, late], "scene": crew.scene.uid, "words": "Café."}
    page = as_user(crew.gm).post(url("whole_party", crew), form, follow=True)
    (warning,) = map(str, page.context["messages"])
    assert "Left out: Gael:" in warning
    assert "22 hours" in warning
    jump(crew, HOUR)
    assert (health(crew, early), health(crew, late)) == (7, 8)


def test_if_nobody_can_rest_nothing_is_posted_and_the_words_are_kept(table, gm):
    uid = marine(table, "Oren", table.ana, 5, resting=True)
    form = {"who": [uid], "scene": table.scene.uid, "words": "Lights out."}
    assert "Lights out." in gm.post(url("whole_party", table), form).text
    assert not Post.objects.filter(body__contains="Lights out.")


@pytest.mark.parametrize("page", ["infirmary", "dashboard"])
def test_the_gm_and_healthz_are_told_when_the_jobs_stop(table, gm, time_machine, page):
    set_pace(table)
    sweep_recovery()
    assert STOPPED not in gm.get(url(page, table)).text
    assert gm.get("/healthz").json()["jobs"] == "running"
    time_machine.move_to(timedelta(minutes=3))
    assert STOPPED in gm.get(url(page, table)).text
    assert gm.get("/healthz").json() == {"status": "degraded", "database": "ok", "jobs": "stopped"}
