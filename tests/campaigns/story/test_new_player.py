"""What a character's player sent in secret passes to its next player."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.group import members
from campaigns.locking import writing
from campaigns.models import Member, Post
from tests.cast import Group, person
from tests.tirada.backups.campaign import edited, packed, reclaim, restored

SENT = ["<p>Mine</p>", "<p>Aside</p>", ""]


def play(group, uid):
    """Ana sends three secrets as her character. The other three are not the character's."""
    group.post(group.ana, "<p>Mine</p>", persona=uid, private=True, formula="1d4")
    group.post(group.ana, "<p>[note=GM]Aside[/note]</p>", persona=uid)
    group.post(group.ana, "", persona=uid, formula="1d6", audience="shared")
    group.post(group.ana, "<p>As herself</p>", private=True)
    group.post(group.gm, "<p>An impostor</p>", persona=uid, private=True)
    group.post(group.gm, "", persona=uid, formula="1d8", audience="gm")


def seen(viewer):
    posts = list(viewer.posts().values_list("body", flat=True))
    return posts, [roll.thrown["formula"] for roll in viewer.rolls()]


def hand(cast, user):
    with writing(cast.campaign):
        members.assign(cast.inigo, user)


def test_the_new_player_reads_them_even_if_the_old_account_is_gone(cast, read):
    play(cast, cast.inigo.uid)
    assert seen(cast.viewer(cast.bea)) == ([], [])
    hand(cast, cast.bea)
    cast.ana.delete()
    assert seen(cast.viewer(cast.bea)) == (SENT, ["1d4", "1d6"])
    assert "Mine" in read(cast.bea) and f"{Post.objects.first().uid}/edit" not in read(cast.bea)
    hand(cast, None)
    assert seen(cast.viewer(cast.bea)) == ([], [])


def test_what_a_former_gm_wrote_as_the_character_stays_secret(cast):
    play(cast, cast.inigo.uid)
    hand(cast, cast.bea)
    Member.objects.filter(user=cast.gm).delete()
    assert seen(cast.viewer(cast.bea))[0] == SENT


@pytest.mark.parametrize("player", ["ana", "bea", "nobody"])
def test_so_does_whoever_takes_the_character_after_a_restore(cast, player):
    play(cast, cast.inigo.uid)
    hand(cast, getattr(cast, player, None))
    campaign = restored(packed(cast.campaign), person("heir"))
    assert seen(reclaim(campaign, cast.inigo.uid, person("new"))) == (SENT, ["1d4", "1d6"])


@pytest.mark.parametrize("gm", ["heir", "ana"])
def test_an_older_backup_gives_what_the_player_that_it_names_wrote(cast, gm):
    play(cast, cast.inigo.uid)
    data = edited(
        packed(cast.campaign), "posts.jsonl", lambda rows: [row.pop("by_player") for row in rows]
    )
    data = edited(data, "manifest.json", lambda rows: rows[0].update(format=1))
    cast.campaign = restored(data, person(gm))
    cast.inigo = cast.campaign.personas.get(uid=cast.inigo.uid)
    hand(cast, None)
    reclaim(cast.campaign, cast.inigo.uid, person("first"))
    cast.inigo.refresh_from_db()
    hand(cast, None)
    assert seen(reclaim(cast.campaign, cast.inigo.uid, person("second")))[0] == SENT


def test_the_migration_finds_them_among_older_posts(db):
    group = Group("deathwatch")
    inigo, npc = group.persona("Íñigo", group.ana), group.persona("Guard")
    play(group, inigo.uid)
    former_gm = person("former")
    for persona in inigo, npc:
        Post.objects.create(scene=group.scene, author=former_gm, persona=persona, private=True)
    inigo.player = group.bea
    inigo.save()
    Post.objects.update(by_player=False)
    loader = MigrationExecutor(connection).loader
    migration = loader.get_migration_by_prefix("campaigns", "0005_posts_by_players")
    migration.operations[0].code(loader.project_state().apps, None)
    assert seen(group.viewer(group.bea))[0] == SENT
