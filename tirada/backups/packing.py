"""Writes a campaign to a backup, a batch of rows at a time."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

import msgspec
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, models, transaction
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns.locking import Declined
from campaigns.models import Campaign, Persona
from combat.models import Order
from rules.state import FORMAT
from tirada.backups import links, people
from tirada.backups.contents import (
    APPLICATION,
    BATCH,
    MANIFEST,
    TABLES,
    Progress,
    Row,
    Table,
)
from tirada.models import Claim

_encode = msgspec.json.Encoder(order="sorted").encode


def check_size(unpacked: int) -> None:
    if unpacked > (limit := settings.LIMITS["backup_bytes"]):
        cause = _("A backup can hold %(limit)s at most, unpacked.")
        raise Declined("backup_too_large", cause, limit=filesizeformat(limit))


def pack(campaign: Campaign, file: IO[bytes], progress: Progress = bool) -> None:
    with _snapshot(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        _Packer(Campaign.objects.get(pk=campaign.pk), archive, progress).pack()


@contextmanager
def _snapshot() -> Iterator[None]:
    """Make every read see one moment, while play goes on."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would take the lock that every writer needs.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


class _Packer:
    def __init__(self, campaign: Campaign, archive: zipfile.ZipFile, progress: Progress) -> None:
        self.campaign, self.archive, self.progress = campaign, archive, progress
        self.numbers: dict[str, dict[Any, int]] = {
            table.name: {
                pk: n for n, pk in enumerate(table.rows(campaign).values_list("pk", flat=True), 1)
            }
            for table in TABLES
        }
        self.counts = {name: len(numbers) for name, numbers in self.numbers.items()}
        for pk, uid in campaign.fights.values_list("pk", "uid"):
            self.numbers["fights"][uid] = self.numbers["fights"][pk]
        self.links = links.LinkPacker(campaign, self.numbers)
        claims = Claim.objects.filter(persona__campaign=campaign)
        self.awaited = dict(claims.values_list("persona", "stand_in"))
        self.players = dict(campaign.personas.values_list("pk", "player"))
        self.held = set(claims.values_list("orders", flat=True))
        self.gms = set(campaign.members.filter(role="gm").values_list("user", flat=True))
        self.names: dict[int, str] = {}
        self.images: dict[str, str] = {}
        self.size = self.done = 0

    def pack(self) -> None:
        now = timezone.now()
        manifest = {"application": APPLICATION, "format": FORMAT, "made": now, "rows": self.counts}
        manifest["story_time"] = self.campaign.story_time(now)
        self.archive.writestr(MANIFEST, self.counted(_encode(manifest)))
        for table in TABLES:
            with self.archive.open(table.member, "w", force_zip64=True) as member:
                for row in self.rows(table):
                    member.write(self.counted(_encode(row) + b"\n"))
        for done, (name, stored) in enumerate(self.images.items()):
            self.progress(0.8 + 0.2 * done / len(self.images))
            with default_storage.open(stored) as image:
                self.archive.writestr(name, self.counted(image.read()), zipfile.ZIP_STORED)

    def counted(self, data: bytes) -> bytes:
        """Add data to the backup's size, and refuse one too large to be restored."""
        self.size += len(data)
        check_size(self.size)
        return data

    def rows(self, table: Table) -> Iterator[Row]:
        plain = [field.name for field in table.fields if not field.many_to_many]
        targets = [(field, table.target(field)) for field in table.fields]
        found = table.rows(self.campaign).values("pk", *plain).iterator(BATCH)
        while batch := list(islice(found, BATCH)):
            for field, _target in targets:
                if isinstance(field, models.ManyToManyField):
                    self.add_links(field, batch)
            for row in batch:
                pk = row.pop("pk")
                if table.model is Persona:
                    row["player"] = row["player"] or self.awaited.get(pk)
                elif table.model is Order and row["author"]:
                    own = row["author"] == self.players[row["persona"]]
                    own = own or pk in self.held or row["author"] not in self.gms
                    row["author"] = people.PLAYER if own else people.GM
                for field, target in targets:
                    value = row[field.name]
                    if target and field.many_to_many:
                        value = sorted(self.numbers[target.name][each] for each in value)
                    elif target:
                        value = self.numbers[target.name].get(value)
                    elif field.related_model is User and isinstance(value, int):
                        value = self.name(value)
                    elif isinstance(field, models.FileField):
                        stored, value = value, bool(value) and default_storage.exists(value)
                        if value:
                            self.images[table.image(self.numbers[table.name][pk])] = stored
                    row[field.name] = value
                self.links.rewrite(table, row)
                yield row
            self.done += len(batch)
            self.progress(0.8 * self.done / sum(self.counts.values()))

    def add_links(self, field: "models.ManyToManyField[Any, Any]", batch: list[Row]) -> None:
        here, there = field.m2m_field_name(), field.m2m_reverse_field_name()
        through: Any = field.remote_field.through
        links = through.objects.filter(**{f"{here}__in": [row["pk"] for row in batch]})
        linked = defaultdict(list)
        for pk, other in links.values_list(here, there):
            linked[pk].append(other)
        for row in batch:
            row[field.name] = linked[row["pk"]]

    def name(self, user_id: int) -> str:
        if user_id not in self.names:
            self.names[user_id] = people.name_of(User.objects.get(pk=user_id).username)
        return self.names[user_id]
