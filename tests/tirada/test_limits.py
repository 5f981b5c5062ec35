"""Each limit, at its edge and far beyond it, through the site, with memory and time capped.

The caps are wide: they are there to catch work that grows with the input, not to time anything.
Those on requests a minute and on a backup's size are in `test_limits` of accounts and in backups.
"""

import io
import re
import struct
import time
import tracemalloc
import zlib
from contextlib import contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaigns.models import Picture, Post
from characters.armoury import foes_of
from combat.models import Fight
from tests.pages import Page, visit

MOST_BYTES, MOST_SECONDS = 100 * 2**20, 20


@contextmanager
def capped():
    began = time.process_time()
    tracemalloc.start()
    try:
        yield
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < MOST_BYTES
    assert time.process_time() - began < MOST_SECONDS


def nested(depth):
    return "[quote]" * depth + "Deep." + "[/quote]" * depth


POSTS = {
    "length": ({"body": "x" * 50_000}, {"body": "x" * 2_000_000}, "50"),
    "depth": ({"body": nested(29)}, {"body": nested(3_000)}, "30"),
    "formula": ({"formula": "1d6+" + "0" * 196}, {"formula": "1d6+" * 500_000}, "200"),
    "dice": ({"formula": "100d6"}, {"formula": f"{10**100}d6"}, "100"),
    "sides": ({"formula": "1d1000"}, {"formula": f"1d{10**100}"}, "1000"),
}


@pytest.mark.parametrize(("edge", "beyond", "limit"), POSTS.values(), ids=POSTS)
def test_a_post(group, edge, beyond, limit):
    page = visit(group.gm, group.scene.get_absolute_url())
    with capped():
        refused = page.press("Post", beyond)
    assert limit in refused.errors[0]
    assert not Post.objects.exists()
    assert page.press("Post", edge).errors == []
    assert Post.objects.count() == 1


def png(width, height, claims=None):
    file = io.BytesIO()
    Image.new("1", (width, height)).save(file, "PNG")
    data = file.getvalue()
    if claims:
        header = b"IHDR" + struct.pack(">II", *claims) + data[24:29]
        data = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    return data


@pytest.mark.parametrize("limit", [r"25(\.0)?\sMB", r"60\smegapixels"], ids=["bytes", "pixels"])
def test_an_image(group, as_user, limit):
    client, url = as_user(group.gm), reverse("upload_picture", args=[group.campaign.uid])
    if "MB" in limit:
        edge, beyond = png(9, 9).ljust(25 * 2**20, b"\0"), png(9, 9).ljust(30 * 2**20, b"\0")
    else:
        edge, beyond = png(10_000, 6_000), png(9, 9, claims=(200_000, 200_000))
    with capped():
        refused = client.post(url, {"image": SimpleUploadedFile("a.png", beyond)})
    assert re.search(limit, refused.json()["error"])
    assert not Picture.objects.exists()
    client.post(url, {"image": SimpleUploadedFile("a.png", edge)})
    assert Picture.objects.count() == 1


@pytest.mark.parametrize(("rows", "limit"), [(400_000, "5,?000"), (3_000_000, r"5(\.0)?\sMB")])
def test_a_roster_far_over(group, as_user, rows, limit):
    """`test_roster` reads one at the edge, which takes seconds."""
    file = SimpleUploadedFile("a.csv", b"Nombre,HA\n" + b"Ana,30\n" * rows)
    client, url = as_user(group.gm), reverse("import_roster", args=[group.campaign.uid])
    with capped():
        refused = client.post(url, {"file": file})
    assert re.search(limit, Page(client, refused).errors[0])


def test_combatants_far_over(group):
    page = visit(group.gm, "new_fight", group.campaign.uid)
    with capped():
        refused = page.press("Roll initiative", {f"n-{foes_of(group.campaign)[0].uid}": 10**30})
    assert ("200" in refused.errors[0], Fight.objects.count()) == (True, 0)


def test_a_jump_of_the_clock(group, as_user):
    uid = group.sheet("Oren", group.ana, toughness=40, max_wounds=20, wounds=0)
    client, url = as_user(group.gm), reverse("set_clock", args=[group.campaign.uid])
    with capped():
        assert "3653" in client.post(url, {"days": 10**30}, follow=True).text
        client.post(url, {"days": 3_653})
    assert group.mechanics(uid).wounds == 20
