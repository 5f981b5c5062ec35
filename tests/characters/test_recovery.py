from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns import rolls, sweeps
from campaigns.locking import writing
from campaigns.models import Card, Notice, Roll
from characters import recovery
from characters.models import Sheet
from characters.tasks import sweep_recovery
from combat.fights import lifecycle
from rules.commands import End
from rules.values import Refusal
from tests.cast import Group
from tests.characters.ward import DAY, HOUR, WEEK, health, jump, marine, set_pace, spacer

START = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def wait(time_machine, db, dice):
    """Lets real seconds pass, with no job running."""
    time_machine.move_to(START, tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))


@pytest.fixture
def live():
    return Group("deathwatch", clock_running=True)


@pytest.mark.parametrize(
    ("lost", "resting", "period", "gain"),
    [(8, False, DAY, 1), (8, True, DAY, 4), (9, False, WEEK, 1), (9, True, WEEK, 4)],
)
def test_a_period_heals_at_its_end_and_once(live, wait, lost, resting, period, gain):
    uid = marine(live, "Oren", live.ana, lost, resting=resting)
    wait(period - 1)
    sweep_recovery()
    assert health(live, uid) == 20 - lost
    wait(2)
    sweep_recovery()
    sweep_recovery()
    assert health(live, uid) == 20 - lost + gain


def test_a_heavy_wound_turns_light_on_the_way(group):
    uid = marine(group, "Oren", group.ana, 11, resting=True)
    lost = []
    for _ in range(9):
        jump(group, DAY)
        lost.append(20 - health(group, uid))
    assert lost == [11] * 6 + [7, 3, 0]
    assert group.row(uid).due is None


def test_one_jump_thirty_jumps_and_a_month_switched_off_come_to_the_same(live, wait, dice):
    medic = marine(live, "Medic", live.bea, 3, intelligence=42, skills=[{"name": "medicae"}])
    patients = [
        marine(live, "Light", live.ana, 8),
        marine(live, "Heavy", live.ana, 19),
        marine(live, "Abed", live.ana, 18, resting=True, fatigue=2),
        marine(live, "Critical", live.ana, 20, resting=True, critical=9),
    ]
    marine(live, "Alone", live.ana, 12, max_fate=3, fate=0)
    live.act(live.bea, medic, ("extended_care", {"patients": patients}))
    log = Roll.objects.filter(purpose="medicae", automatic=True)

    def outcome(pass_a_month):
        with transaction.atomic():
            dice(seed=7)
            pass_a_month()
            found = (
                [sheet.load().sheet for sheet in live.campaign.sheets.all()],
                sorted((rolls.thrown(roll).faces, roll.success) for roll in log.all()),
            )
            transaction.set_rollback(True)
        return found

    at_once = outcome(lambda: jump(live, 30 * DAY))
    day_by_day = outcome(lambda: [jump(live, DAY) for _ in range(30)])
    switched_off = outcome(lambda: (wait(30 * DAY), sweep_recovery()))
    assert at_once == day_by_day == switched_off
    assert {success for _, success in at_once[1]} == {True, False}


def test_the_job_rolls_and_logs_extended_care(live, wait, dice):
    """H4's example: six patients make the target 22, and a 02 heals a resting heavy one 10."""
    medic = marine(live, "Medic", live.bea, 0, intelligence=42, skills=[{"name": "medicae"}])
    patients = [marine(live, f"P{n}", live.ana, 12, resting=True) for n in range(6)]
    live.act(live.bea, medic, ("extended_care", {"patients": patients}))
    dice(medicae=[2] * 6)
    wait(WEEK + 1)
    sweep_recovery()
    assert [health(live, uid) for uid in patients] == [18] * 6
    logged = [rolls.thrown(roll) for roll in Roll.objects.filter(purpose="medicae", automatic=True)]
    assert [(roll.target, roll.degrees) for roll in logged] == [(22, 2)] * 6


@pytest.mark.parametrize(
    "eve", [datetime(2027, 3, 27, 12, tzinfo=UTC), datetime(2027, 10, 30, 12, tzinfo=UTC)]
)
def test_a_day_is_24_hours_when_the_clocks_change(time_machine, wait, eve):
    time_machine.move_to(eve, tick=False)
    with timezone.override("Europe/Madrid"):
        group = Group("deathwatch", clock_running=True)
        uid = marine(group, "Oren", group.ana, 5)
        before = timezone.localtime().utcoffset()
        wait(DAY - 1)
        sweep_recovery()
        assert timezone.localtime().utcoffset() != before
        assert health(group, uid) == 15
        wait(2)
        sweep_recovery()
        assert health(group, uid) == 16


def test_an_action_sees_what_fell_due_although_no_job_has_run(live, wait):
    uid = marine(live, "Oren", live.ana, 8, resting=True)
    wait(DAY + 1)
    live.act(live.gm, uid, ("apply_damage", {"amount": "14", "ignore_armour": True}))
    assert (health(live, uid), live.mechanics(uid).critical) == (2, 0)


def test_a_fight_starts_with_what_fell_due_and_then_skips_story_time(live, wait):
    fighter, foe = marine(live, "Oren", live.ana, 5), marine(live, "Cultist", None, 0)
    bystander = marine(live, "Halvard", live.bea, 5)
    wait(DAY + HOUR)
    live.fight(fighter, foe)
    assert health(live, fighter) == 16
    wait(3 * DAY)
    sweep_recovery()
    assert (health(live, fighter), health(live, bystander)) == (16, 19)

    with writing(live.campaign):
        lifecycle.direct(live.viewer(live.gm), live.live, End())
    wait(22 * HOUR)
    sweep_recovery()
    assert health(live, fighter) == 16
    wait(HOUR + 1)
    sweep_recovery()
    assert health(live, fighter) == 17


def test_the_rests_of_extincion_end_on_time_and_cannot_be_repeated(wait):
    crew = Group("extincion", clock_running=True)
    coffee = spacer(crew, "Gael", crew.ana, "coffee_break")
    bunk = spacer(crew, "Lu", crew.bea, "hit_the_bunk")
    wait(HOUR + 1)
    sweep_recovery()
    assert (health(crew, coffee), health(crew, bunk)) == (7, 1)
    wait(5 * HOUR - 1)
    with pytest.raises(Refusal) as refusal:
        crew.act(crew.ana, coffee, "coffee_break")
    assert "18 hours" in crew.campaign.words.say(refusal.value)
    wait(1)
    sweep_recovery()
    assert health(crew, bunk) == 12


def test_a_faster_clock_heals_sooner_and_a_paused_one_never(live, wait):
    uid = marine(live, "Oren", live.ana, 5)
    set_pace(live, speed=24)
    wait(HOUR + 1)
    sweep_recovery()
    assert health(live, uid) == 16
    set_pace(live, running=False)
    wait(100 * DAY)
    sweep_recovery()
    assert (health(live, uid), live.row(uid).due_at) == (16, None)


def test_with_nothing_due_a_sweep_takes_two_queries_however_many_campaigns_there_are():
    for _ in range(5):
        group = Group("deathwatch", clock_running=True)
        marine(group, "Oren", group.ana, 5)
    with CaptureQueriesContext(connection) as queries:
        sweep_recovery()
    assert len([q for q in queries if q["sql"] not in ("BEGIN", "COMMIT")]) == 2


def test_a_sweep_goes_on_past_its_first_batch(monkeypatch, wait):
    monkeypatch.setattr(sweeps, "BATCH", 2)
    tables = [Group("deathwatch", clock_running=True) for _ in range(5)]
    patients = [(group, marine(group, "Oren", group.ana, 5)) for group in tables]
    wait(DAY + 1)
    sweep_recovery()
    assert [health(*patient) for patient in patients] == [16] * 5


def test_a_campaign_that_fails_is_tried_again_later_and_holds_up_no_other(live, wait, caplog):
    broken = marine(live, "Oren", live.ana, 5)
    wait(1)
    other = Group("deathwatch", clock_running=True)
    sound = marine(other, "Halvard", other.ana, 5)
    row, actor = Sheet.objects.filter(persona__uid=broken), live.row(broken).actor
    row.update(actor={"nonsense": 1})
    wait(DAY + 1)
    sweep_recovery()
    assert health(other, sound) == 16
    assert "recovery sweep failed" in caplog.text

    row.update(actor=actor)
    wait(sweeps.RETRY_AFTER.total_seconds())
    sweep_recovery()
    assert health(live, broken) == 16


def test_a_long_jump_is_one_summary_in_the_history_and_the_news(group, as_user):
    uid = marine(group, "Oren", group.ana, 5)
    jump(group, 30 * DAY)
    (card,) = Card.objects.filter(automatic=True)
    summary = rolls.events_of(card)[0]
    assert summary.terms == {"old": 15, "new": 20, "most": 20}
    assert [notice.user for notice in Notice.objects.filter(kind="recovery")] == [group.ana]

    ana, bea = as_user(group.ana), as_user(group.bea)
    assert ana.get(group.row(uid).get_absolute_url()).text.count("from 15 to 20 of 20") == 1
    assert ana.get(reverse("home")).text.count("See how Oren is doing") == 1
    assert "See how Oren" not in bea.get(reverse("home")).text


def test_only_the_gm_reads_how_an_npc_healed(group):
    marine(group, "Cultist", None, 5)
    jump(group, DAY)
    assert Card.objects.get(automatic=True).audience == "gm"
    assert not Notice.objects.filter(kind="recovery")


def test_catching_up_with_nothing_due_is_one_query(live, django_assert_num_queries):
    marine(live, "Oren", live.ana, 5)
    with django_assert_num_queries(1):
        recovery.catch_up(live.campaign)
