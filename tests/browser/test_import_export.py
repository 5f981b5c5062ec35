from django.urls import reverse
from playwright.sync_api import expect

from tests.cast import Group
from tests.characters.importing.files import ROSTER
from tirada.backups import jobs
from tirada.tasks import sweep_jobs


def test_a_roster_goes_in_and_comes_back_from_a_backup(visit, monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(jobs, "SMALL_BYTES", -1)
    group = Group("deathwatch")
    page = visit(group.gm)
    page.goto(reverse("foes", args=[group.campaign.uid]))
    page.get_by_role("link", name="Import a roster").click()
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    page.set_input_files("[type=file]", file)
    page.get_by_role("button", name="See how it reads").click()
    page.get_by_role("button", name="Import 2 templates").click()
    expect(page.get_by_role("link", name="Mastín ciego")).to_be_visible()

    page.goto(reverse("backup", args=[group.campaign.uid]))
    page.get_by_role("button", name="Make a backup").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download it").click()
    page.goto(reverse("restore"))
    page.set_input_files("[type=file]", download.value.path())
    page.get_by_role("button", name="Restore it").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    sweep_jobs()
    page.get_by_role("link", name="Open the restored campaign").click()
    restored = group.gm.memberships.latest("pk").campaign
    assert restored != group.campaign
    assert restored.foes.filter(name="Mastín ciego").exists()


def test_the_book_keeps_its_styles_and_prints_a_scene_on_a_new_page(visit):
    group = Group("deathwatch")
    group.post(group.gm)
    page = visit(group.ana)
    page.goto(reverse("book", args=[group.campaign.uid]))
    page.get_by_role("button", name="Read it here").click()
    page.emulate_media(media="print")
    expect(page.locator("section")).to_have_css("break-before", "page")
