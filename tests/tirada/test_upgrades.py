"""One step serves loading, a migration and a restore alike."""

from pathlib import Path

import pytest
from django.apps import apps

from campaigns.locking import Declined
from campaigns.models import Card
from campaigns.models.upgrades import upgrade_rows
from characters.models import Foe
from rules import upgrades
from rules.upgrades import changes
from tests.characters.importing.files import rezipped
from tests.rules.test_upgrades import RENAME, add_step  # noqa: F401
from tests.tirada.backups.campaign import edited, restored

RELEASED = (Path(__file__).parent / "released" / "1-deathwatch.zip").read_bytes()


@pytest.fixture
def old_foe(group, add_step):  # noqa: F811
    add_step("values", RENAME, "deathwatch")
    return Foe.objects.create(campaign=group.campaign, format=1, values={"hit_points": 7})


def as_stored(foe):
    return Foe.objects.values_list("format", "values").get(pk=foe.pk)


def test_a_row_is_upgraded_as_it_loads_and_saved_whole(old_foe):
    foe = Foe.objects.get(pk=old_foe.pk)
    assert foe.values == {"wounds": 7}
    assert as_stored(foe) == (1, {"hit_points": 7}), "reading writes nothing"
    foe.save(update_fields=["name"])
    assert as_stored(foe) == (upgrades.FORMAT, {"wounds": 7})


def test_a_column_that_is_read_late_is_upgraded_too(old_foe):
    foe = Foe.objects.defer("values").get(pk=old_foe.pk)
    foe.save(update_fields=["name"])
    assert foe.values == Foe.objects.only("values").get(pk=foe.pk).values == {"wounds": 7}


def test_a_migration_rewrites_only_the_rows_that_are_behind(group, old_foe):
    new = Foe.objects.create(campaign=group.campaign, values={"hit_points": 1})
    card = Card.objects.create(campaign=group.campaign, format=1)
    for app in "campaigns", "characters":
        upgrade_rows(app, to=2).code(apps, None)
    assert as_stored(old_foe) == (2, {"wounds": 7})
    assert as_stored(new)[1] == {"hit_points": 1}
    assert Card.objects.values_list("format", flat=True).get(pk=card.pk) == 1


def test_a_backup_from_before_a_column_and_a_table_restores(group, add_step):  # noqa: F811
    old = edited(RELEASED, "scenes.jsonl", lambda rows: rows[0].pop("pinned"))
    old = edited(old, "manifest.json", lambda rows: rows[0]["rows"].pop("honours"))
    old = rezipped(old, lambda name, content: None if name == "honours.jsonl" else content)
    with pytest.raises(Declined, match="damaged"):
        restored(old, group.gm)
    add_step("backup", changes.add_table("honours"))
    add_step("campaigns.scene", changes.fill("pinned", True))
    assert restored(old, group.gm).scenes.get().pinned
