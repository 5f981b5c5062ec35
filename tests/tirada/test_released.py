"""What a release stored opens whole, and plays on.

`released/` holds, for each format, a database and the backups of its campaigns, with what plain SQL
found in that database. They are never regenerated: a later version must still pass.
"""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from accounts.models import User
from campaigns.locking import writing
from campaigns.models import Campaign
from campaigns.visibility import Viewer
from combat.fights import corrections, lifecycle, turns
from combat.fights.live import LiveFight
from rules.commands import NextRound
from tests.cast import person
from tests.pages import visit
from tirada import cli

RELEASED = Path(__file__).parent / "released"
BACKUPS = sorted(RELEASED.glob("*.zip"))
DATABASES = sorted(RELEASED.glob("*.sqlite3.gz"))


def check(campaign, gm, format):
    held = json.loads((RELEASED / f"{format}.json").read_text(encoding="utf-8"))[campaign.system]
    fight = campaign.fights.get()
    assert held == {
        "posts": fight.scene.posts.count(),
        "orders": campaign.orders.count(),
        "round": fight.round,
        "faces": [die["face"] for roll in campaign.rolls.all() for die in roll.thrown["dice"]],
        "names": [persona.name for persona in campaign.personas.order_by("pk")],
    }
    assert "An order that waits." in visit(gm, "dashboard", campaign.uid).text
    assert visit(gm, fight.scene.get_absolute_url()).soup.select(".card .die")
    for sheet in campaign.sheets.all():
        assert sheet.persona.name in visit(gm, sheet.get_absolute_url()).text
    with writing(campaign):
        live = LiveFight.of(fight)
        corrections.undo(live, corrections.within_reach(live).last(), gm, "To see it work.")
        turns.carry_on(live)
        was = live.fight.round
        lifecycle.direct(Viewer.of(campaign, gm), LiveFight.of(fight), NextRound())
    assert campaign.fights.get().round == was + 1


def check_this_database(format):
    for campaign in Campaign.objects.all():
        check(campaign, User.objects.get(username="gm"), format)
        print(campaign.system)


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.name)
def test_a_released_backup_restores(db, backup, capsys, monkeypatch):
    gm = person("gm")
    monkeypatch.setattr(cli, "start_django", lambda **_: None)
    assert cli.main(["restore", str(backup), "--gm", "gm"]) == 0
    campaign = Campaign.objects.get(uid=capsys.readouterr().out.strip())
    check(campaign, gm, backup.name.partition("-")[0])


@pytest.mark.standalone
@pytest.mark.parametrize("database", DATABASES, ids=lambda path: path.name)
def test_a_released_database_migrates(database, tmp_path):
    (tmp_path / "tirada.sqlite3").write_bytes(gzip.decompress(database.read_bytes()))
    script = (
        "from tirada import cli; cli.start_django()\n"
        f"from {__name__} import check_this_database\n"
        f"check_this_database({database.name.partition('.')[0]!r})"
    )
    env = {key: value for key, value in os.environ.items() if not key.endswith("_URL")}
    env |= {"TIRADA_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "tirada.settings"}
    env |= {"TIRADA_HOSTS": "testserver"}
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=env,
        cwd=RELEASED.parents[2],
        capture_output=True,
        text=True,
    )
    assert (done.stdout.split(), done.returncode) == (["deathwatch", "extincion"], 0), done.stderr
