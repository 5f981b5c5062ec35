import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.db import connection
from django.utils import timezone

from accounts.models import User
from campaigns.locking import writing
from campaigns.models import Campaign, Webhook
from campaigns.story import prose
from characters import clock
from combat import corrections, moderation, questions, turns
from combat.bout import Bout
from combat.tasks import sweep_deadlines
from rules import autopilot
from tests.cast import Table, person
from tests.tirada.backups.campaign import contents, furnish, packed, reclaim, restored
from tirada.backups.contents import LEFT_OUT, TABLES
from tirada.backups.packing import pack


def move(table, data, gm=None):
    """The table sits down to the restored campaign."""
    table.gm = gm or person("heir")
    table.campaign = restored(data, table.gm)
    table.scene = table.campaign.scenes.first()
    return table.campaign


def test_every_model_and_field_is_backed_up_or_left_out_on_purpose():
    labels = ("campaigns", "characters", "combat")
    every = {model for label in labels for model in apps.get_app_config(label).get_models()}
    assert every == {table.model for table in TABLES} | set(LEFT_OUT)
    for table in TABLES:
        meta = table.model._meta
        names = {field.name for field in (*meta.fields, *meta.many_to_many)} - {"id", "campaign"}
        assert names == {*table.kept.split(), *table.remade.split()}, table.name


@pytest.mark.parametrize("gm", ["gm", "ana", "heir"])
def test_backup_restore_backup_gives_the_same_content(backup, gm):
    first = contents(backup)
    assert all(first["manifest.json"]["rows"].values()), "the campaign should use every table"
    assert contents(packed(restored(backup, person(gm)))) == first


def test_the_fight_plays_on(table, fighters, backup, dice):
    oria, bruno, brute = fighters
    original, state = table.campaign, table.bout.state
    campaign = move(table, backup)
    assert table.bout.state == state
    assert not campaign.notices.exists()
    assert {"question", "test"} <= set(campaign.waits.values_list("kind", flat=True))

    ana = reclaim(campaign, oria, person("ana2"))
    assert campaign.waits.get(kind="question").user == ana.user
    bea = reclaim(campaign, bruno, person("bea2"))
    assert moderation.visible_orders(bea).count() == 1
    assert not moderation.visible_orders(ana).exists()

    dice(dodge=[100], damage=[9], attack=[100])
    with writing(campaign):
        questions.answer(ana, oria, "dodge")
    soak = table.mechanics(oria).toughness // 10
    assert table.mechanics(oria).wounds == 20 - (9 - soak)
    if table.acting == [brute]:
        table.act(table.gm, brute)
    table.act(ana.user, oria)
    assert table.scene.posts.get(body="<p>Bruno waits.</p>").author == bea.user
    assert table.bout.fight.round == 2
    assert Bout.of(original.fights.get()).state == state


def test_what_was_done_before_the_backup_can_be_undone_after_it(table, fighters, backup):
    campaign = move(table, backup)
    with writing(campaign):
        bout = table.bout
        deed = corrections.within_reach(bout).last()
        corrections.undo(bout, deed, table.gm, "Again")
        turns.carry_on(bout)
    assert table.bout.state.pending is None
    assert table.acting == [fighters[2]]
    assert [roll.void_kind for roll in campaign.rolls.filter(purpose="attack")] == ["undone"] * 2


@pytest.mark.parametrize("system", ["deathwatch", "extincion"])
def test_a_whole_fight_survives_a_restore_at_every_round(db, dice, system):
    table = Table(system)
    game, clean = table.campaign.game, lambda values: json.loads(json.dumps(values))
    uids = [
        table.sheet(f"P{n}", table.gm, **clean(each)) for n, each in enumerate(game.recruits[:2])
    ]
    uids += [table.sheet(f"F{n}", **clean(foe.values)) for n, foe in enumerate(game.foes[3:6])]
    table.fight(*uids)
    moved = 0
    while not (bout := table.bout).decided and bout.fight.round < 6:
        if bout.fight.round > moved:
            moved, data = bout.fight.round, packed(table.campaign)
            assert contents(packed(move(table, data))) == contents(data)
        elif bout.state.pending:
            question = bout.state.pending.question
            with writing(table.campaign):
                questions.answer(table.viewer(table.gm), question.owner, question.choices[0].value)
        else:
            act = autopilot.suggest(bout.state, table.acting[0])
            table.act(table.gm, table.acting[0], *([(act.action, act.args)] if act else []))
    assert moved > 1


def test_secrets_stay_secret_and_come_back_with_their_character(table, fighters, backup):
    campaign = move(table, backup)

    def secrets(viewer):
        return [
            post.body for post in viewer.posts().filter(addressed=True)
        ], viewer.scenes().count()

    assert secrets(reclaim(campaign, fighters[1], table.ana)) == ([], 1)
    hers = ["<p>Whisper.</p>", "<p>Her secret.</p>"]
    assert secrets(reclaim(campaign, fighters[0], person("ana2"))) == (hers, 2)


def test_rolls_are_marked_as_imported_and_keep_their_history(table, fighters, dice):
    first, second = table.campaign.rolls.all()[:2]
    table.campaign.rolls.filter(pk=first.pk).update(superseded_by=second)
    was = list(table.campaign.rolls.values_list("thrown", "created", "voided"))
    rolls = move(table, packed(table.campaign)).rolls
    assert list(rolls.values_list("thrown", "created", "voided")) == was
    assert not rolls.filter(imported=False).exists()
    assert rolls.all()[0].superseded_by == rolls.all()[1]
    assert rolls.last().fight == table.bout.fight.uid


def test_a_post_that_grew_as_it_was_laid_out_still_restores(table):
    body = prose.from_text("[b][i][u]" + "a\n\n" * 7000 + "[/u][/i][/b]")
    assert body.count("<") > 50_000
    table.post(table.ana, body)
    move(table, packed(table.campaign))
    assert table.scene.posts.get().body == body


def test_only_names_travel(table, fighters):
    Webhook.objects.create(campaign=table.campaign, path="1/hooksecret")
    secret = table.campaign.invitations.create(role="gm").secret
    data = packed(table.campaign)
    text = str(contents(data))
    assert not any(word in text for word in ("example.test", "md5$", "hooksecret", secret))
    campaign = move(table, data)
    assert [member.user for member in campaign.members.all()] == [table.gm]
    author = table.scene.posts.get(body="<p>Her secret.</p>").author
    assert author.username == "ana (backup)"
    assert not (author.is_active or author.has_usable_password())


def test_time_on_a_shelf_does_not_count(table, fighters):
    start = timezone.now()
    with time_machine.travel(start, tick=False) as time:
        with writing(table.campaign):
            clock.set_pace(table.campaign, running=True, speed=2)
        time.shift(timedelta(minutes=10))
        data = packed(table.campaign)
        time.shift(timedelta(days=300))
        campaign = move(table, data)
        assert campaign.story_time() == 1200
        assert campaign.sheets.get(persona__name="Scout").due_at > timezone.now()
        assert table.bout.fight.deadline == timezone.now() + timedelta(hours=30)
        sweep_deadlines()
        assert table.bout.state.pending
        time.shift(timedelta(hours=13))
        sweep_deadlines()
        assert table.bout.state.pending is None


def test_a_backup_is_of_one_moment_and_holds_nobody_up(transactional_db, dice, tmp_path):

    table = Table("deathwatch")
    furnish(table, dice)
    before = contents(packed(table.campaign))

    def write():
        table.post(table.ana, formula="1d6")
        connection.close()

    with ThreadPoolExecutor(1) as other, (tmp_path / "b.zip").open("wb") as file:
        pack(table.campaign, file, lambda _: other.submit(write).result(timeout=10))
    assert contents((tmp_path / "b.zip").read_bytes()) == before
    assert contents(packed(table.campaign)) != before


def test_it_moves_to_another_server_and_back_by_the_command_line(table, backup, tmp_path):
    """That server has SQLite, so where the suite runs on PostgreSQL this crosses both ways."""
    env = os.environ | {"TIRADA_DATA_DIR": str(tmp_path / "other"), "DATABASE_URL": ""}
    env["DJANGO_SETTINGS_MODULE"] = "tirada.settings"

    def tirada(*args):
        command = [sys.executable, "-m", "tirada", *map(str, args)]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    (tmp_path / "out.zip").write_bytes(backup)
    refused = tirada("restore", tmp_path / "out.zip", "--gm", "host")
    assert (refused.returncode, refused.stderr) == (1, "There is no user called 'host'.\n")
    tirada("manage", "createsuperuser", "--noinput", "--username=host", "--email=a@example.test")
    uid = tirada("restore", tmp_path / "out.zip", "--gm", "host").stdout.strip()
    assert tirada("backup", uid, tmp_path / "back.zip").returncode == 0
    back = (tmp_path / "back.zip").read_bytes()
    assert contents(back) == contents(backup) == contents(packed(restored(back, table.gm)))
    assert Campaign.objects.count() == 2
    assert User.objects.filter(username="ana (backup)").count() == 1
