import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from campaigns.locking import writing
from campaigns.models import Roll
from tests.campaigns.log.throwing import log, thrown, undo
from tests.cast import Group

pytestmark = pytest.mark.django_db(transaction=True)


def faces():
    return [die["face"] for roll in Roll.objects.all() for die in roll.thrown["dice"]]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE campaigns_roll SET thrown = '{}'",
        "UPDATE campaigns_roll SET success = TRUE",
        "DELETE FROM campaigns_roll",
    ],
)
def test_the_database_refuses_to_change_or_lose_a_roll(group, sql):
    log(group, thrown(97, success=False))
    with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql)
    assert faces() == [97]


def test_a_roll_cannot_be_swapped_for_a_copy_with_other_faces(group):
    roll = log(group, thrown(97)).rolls.get()
    roll.thrown["dice"][0]["face"] = 1
    with pytest.raises(IntegrityError), transaction.atomic():
        Roll.objects.all().delete()
        roll.save(force_insert=True)
    assert faces() == [97]


def test_a_roll_can_still_be_voided_and_outlive_its_roller(group):
    undo(group, log(group, thrown(97), by=group.persona("Kai", group.ana)))
    group.ana.delete()
    roll = Roll.objects.get()
    roll.save()
    assert roll.voided and roll.user is None and faces() == [97]


def test_deleting_a_campaign_takes_its_rolls_and_no_others(group):
    log(group, thrown(97), thrown(3, key="test:1", replaces="test:0"))
    log(Group("extincion"), thrown(12))
    with writing(group.campaign):
        group.campaign.delete()
    assert faces() == [12]


def test_migrating_again_leaves_the_seal_in_place(group):
    log(group, thrown(97))
    call_command("migrate", verbosity=0)
    with pytest.raises(IntegrityError, match="only voided"):
        Roll.objects.update(thrown={})
