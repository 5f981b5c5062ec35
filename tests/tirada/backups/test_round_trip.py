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
from campaigns.story.text import prose
from characters import clock
from combat.actions import moderation
from combat.fights import corrections, questions
from combat.fights.live import LiveFight
from combat.tasks import sweep_deadlines
from rules import autopilot
from tests.cast import Group, person
from tests.tirada.backups.campaign import contents, furnish, packed, reclaim, restored
from tirada.backups.contents import LEFT_OUT, TABLES
from tirada.backups.packing import pack


def move(group, data, gm=None):
    """The table sits down to the restored campaign."""
    group.gm = gm or person("heir")
    group.campaign = restored(data, group.gm)
    group.scene = group.campaign.scenes.first()
    return group.campaign


def test_every_model_and_field_is_backed_up_or_left_out_on_purpose():
    labels = ("campaigns", "characters", "combat")
    every = {model for label in labels for model in apps.get_app_config(label).get_models()}
    assert every == {table.model for table in TABLES} | set(LEFT_OUT)
    for table in TABLES:
        meta = table.model._meta
        names = {field.name for field in (*meta.fields, *meta.many_to_many)} - {"id", "campaign"}
        names -= {"format"}  # The manifest has one for all its rows.
        assert names == {*table.kept.split(), *table.remade.split()}, table.name


@pytest.mark.parametrize("gm", ["gm", "ana", "heir"])
def test_backup_restore_backup_gives_the_same_content(backup, gm):
    first = contents(backup)
    assert all(first["manifest.json"]["rows"].values()), "the campaign should use every table"
    assert contents(packed(restored(backup, person(gm)))) == first


def test_the_fight_plays_on(group, fighters, backup, dice):
    oria, bruno, brute = fighters
    original, state = group.campaign, group.live.state
    campaign = move(group, backup)
    assert group.live.state == state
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
    soak = group.mechanics(oria).toughness // 10
    assert group.mechanics(oria).wounds == 20 - (9 - soak)
    if group.acting == [brute]:
        group.act(group.gm, brute)
    group.act(ana.user, oria)
    assert group.scene.posts.get(body="<p>Bruno waits.</p>").author == bea.user
    assert group.live.fight.round == 2
    assert LiveFight.of(original.fights.get()).state == state


def test_what_was_done_before_the_backup_can_be_undone_after_it(group, fighters, backup):
    campaign = move(group, backup)
    with writing(campaign):
        live = group.live
        deed = corrections.within_reach(live).last()
        corrections.undo(live, deed, group.gm, "Again")
    assert group.live.state.pending is None
    assert group.acting == [fighters[2]]
    assert [roll.void_kind for roll in campaign.rolls.filter(purpose="attack")] == ["undone"] * 2


@pytest.mark.parametrize("system", ["deathwatch", "extincion"])
def test_a_whole_fight_survives_a_restore_at_every_round(db, dice, system):
    group = Group(system)
    game, clean = group.campaign.game, lambda values: json.loads(json.dumps(values))
    uids = [
        group.sheet(f"P{n}", group.gm, **clean(each)) for n, each in enumerate(game.recruits[:2])
    ]
    uids += [group.sheet(f"F{n}", **clean(foe.values)) for n, foe in enumerate(game.foes[3:6])]
    group.fight(*uids)
    moved = 0
    while not (live := group.live).decided and live.fight.round < 6:
        if live.fight.round > moved:
            moved, data = live.fight.round, packed(group.campaign)
            assert contents(packed(move(group, data))) == contents(data)
        elif live.state.pending:
            question = live.state.pending.question
            with writing(group.campaign):
                questions.answer(group.viewer(group.gm), question.owner, question.choices[0].value)
        else:
            act = autopilot.suggest(live.state, group.acting[0])
            group.act(group.gm, group.acting[0], *([(act.action, act.args)] if act else []))
    assert moved > 1


def test_secrets_stay_secret_and_come_back_with_their_character(group, fighters, backup):
    campaign = move(group, backup)

    def secrets(viewer):
        return [
            post.body for post in viewer.posts().filter(addressed=True)
        ], viewer.scenes().count()

    assert secrets(reclaim(campaign, fighters[1], group.ana)) == ([], 1)
    hers = ["<p>Whisper.</p>", "<p>Her secret.</p>"]
    assert secrets(reclaim(campaign, fighters[0], person("ana2"))) == (hers, 2)


def test_rolls_are_marked_as_imported_and_keep_their_history(group, fighters, dice):
    first, second = group.campaign.rolls.all()[:2]
    group.campaign.rolls.filter(pk=first.pk).update(superseded_by=second)
    was = list(group.campaign.rolls.values_list("thrown", "created", "voided"))
    rolls = move(group, packed(group.campaign)).rolls
    assert list(rolls.values_list("thrown", "created", "voided")) == was
    assert not rolls.filter(imported=False).exists()
    assert rolls.all()[0].superseded_by == rolls.all()[1]
    assert rolls.last().fight == group.live.fight.uid


def test_a_post_that_grew_as_it_was_laid_out_still_restores(group):
    body = prose.from_text("[b][i][u]" + "a\n\n" * 7000 + "[/u][/i][/b]")
    assert body.count("<") > 50_000
    group.post(group.ana, body)
    move(group, packed(group.campaign))
    assert group.scene.posts.get().body == body


def test_only_names_travel(group, fighters):
    Webhook.objects.create(campaign=group.campaign, path="1/hooksecret")
    secret = group.campaign.invitations.create(role="gm").secret
    data = packed(group.campaign)
    text = str(contents(data))
    assert not any(word in text for word in ("example.test", "md5$", "hooksecret", secret))
    campaign = move(group, data)
    assert [member.user for member in campaign.members.all()] == [group.gm]
    author = group.scene.posts.get(body="<p>Her secret.</p>").author
    assert author.username == "ana (backup)"
    assert not (author.is_active or author.has_usable_password())


def test_time_on_a_shelf_does_not_count(group, fighters):
    start = timezone.now()
    with time_machine.travel(start, tick=False) as time:
        with writing(group.campaign):
            clock.set_pace(group.campaign, running=True, speed=2)
        time.shift(timedelta(minutes=10))
        data = packed(group.campaign)
        time.shift(timedelta(days=300))
        campaign = move(group, data)
        assert campaign.story_time() == 1200
        assert campaign.sheets.get(persona__name="Scout").due_at > timezone.now()
        assert group.live.fight.deadline == timezone.now() + timedelta(hours=30)
        sweep_deadlines()
        assert group.live.state.pending
        time.shift(timedelta(hours=13))
        sweep_deadlines()
        assert group.live.state.pending is None


def test_a_backup_is_of_one_moment_and_holds_nobody_up(transactional_db, dice, tmp_path):

    group = Group("deathwatch")
    furnish(group, dice)
    before = contents(packed(group.campaign))

    def write():
        group.post(group.ana, formula="1d6")
        connection.close()

    with ThreadPoolExecutor(1) as other, (tmp_path / "b.zip").open("wb") as file:
        pack(group.campaign, file, lambda _: other.submit(write).result(timeout=10))
    assert contents((tmp_path / "b.zip").read_bytes()) == before
    assert contents(packed(group.campaign)) != before


def test_it_moves_to_another_server_and_back_by_the_command_line(group, backup, tmp_path):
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
    assert contents(back) == contents(backup) == contents(packed(restored(back, group.gm)))
    assert Campaign.objects.count() == 2
    assert User.objects.filter(username="ana (backup)").count() == 1
