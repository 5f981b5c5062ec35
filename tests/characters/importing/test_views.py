import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.armoury import armoury_of
from tests.characters.importing.files import CELLS, ROSTER, SHEET, workbook


def fields(response):
    page = BeautifulSoup(response.content, "html.parser")
    return {
        each["name"]: each.get("value", "")
        for each in page.select("main input:not([type=checkbox], [type=file])")
    }


@pytest.fixture
def send(table, as_user):
    armoury_of(table.campaign)
    table.campaign.foes.all().delete()

    def post(route, user, **data):
        return as_user(user).post(reverse(route, args=[table.campaign.uid]), data)

    return post


def test_a_roster_is_saved_only_when_confirmed_and_then_once(table, send):
    preview = send("import_roster", table.gm, file=SimpleUploadedFile("a.xlsx", workbook(CELLS)))
    assert "HP → Ballistic Skill" in preview.text
    assert not table.campaign.foes.exists()
    for _ in range(2):
        send("import_roster", table.gm, **fields(preview), make="on")
    assert [foe.name for foe in table.campaign.foes.all()] == ["Vigía", "Mastín ciego"]
    lookout = table.campaign.personas.get(name="Vigía", npc=True, hidden=True)
    sheet = table.mechanics(lookout.uid)
    assert (sheet.bs, sheet.wounds, sheet.armour[0].on("left_leg")) == (42, 11, 2)


def test_one_bad_row_stops_them_all_and_keeps_the_pasted_cells(table, send):
    preview = send("import_roster", table.gm, cells=ROSTER + "<b>Otro</b>,mucha\n")
    assert "Row 4" in preview.text and "&lt;b&gt;Otro" in preview.text
    assert "checked" not in fields(preview)
    assert "no longer valid" in send("import_roster", table.gm, checked="forged").text
    assert not table.campaign.foes.exists()


def test_a_corrected_roster_can_overwrite_its_templates(table, send):
    for text in (ROSTER, ROSTER.replace(",31,", ",39,")):
        preview = send("import_roster", table.gm, cells=text)
        send("import_roster", table.gm, **fields(preview), replace="on")
    assert [foe.values["ws"] for foe in table.campaign.foes.all()] == [39, 47]


def test_who_may_import(table, send):
    assert send("import_roster", table.ana, cells=ROSTER).status_code == 404
    assert send("paste_sheet", table.spectator, text=SHEET).status_code == 404


def test_a_pasted_sheet_is_previewed_and_then_awaits_approval(table, send):
    text = SHEET.replace(" | Em: 32", "")
    preview = send("paste_sheet", table.ana, text=text, create="", npc="on")
    assert "to be rolled: Fellowship" in preview.text
    assert not table.campaign.personas.exists() and not table.campaign.rolls.exists()
    for _ in range(2):
        send("paste_sheet", table.ana, **fields(preview), text=text, create="", npc="on")
    persona = table.campaign.personas.get(name="Hermana Begoña", player=table.ana, npc=False)
    sheet = table.mechanics(persona.uid)
    assert (sheet.wounds, sheet.max_wounds, sheet.weapons[0].ammo) == (17, 22, 14)
    assert not table.row(persona.uid).approved
    assert table.campaign.rolls.count() == 1


def test_text_changed_after_its_preview_is_previewed_again(table, send):
    preview = send("paste_sheet", table.ana, text=SHEET)
    again = send("paste_sheet", table.ana, **fields(preview), text=SHEET + "Fatiga 1", create="")
    assert "Fatigue" in again.text
    assert not table.campaign.personas.exists()


def test_the_campaigns_own_armoury_and_skills_are_known(table, send):
    stock = armoury_of(table.campaign)
    stock.rows["weapons"].append({"name": "Arpón", "damage": "3d10", "range": 15})
    stock.save()
    table.campaign.options = {"custom_skills": [{"name": "Bailar", "characteristic": "agility"}]}
    table.campaign.save()
    text = "Nombre: Oria\nArmas: arpon\nHabilidades: Bailar +10"
    send(
        "paste_sheet",
        table.ana,
        **fields(send("paste_sheet", table.ana, text=text)),
        text=text,
        create="",
    )
    sheet = table.mechanics(table.campaign.personas.get().uid)
    assert (sheet.weapons[0].damage, sheet.skills[0].mastery) == ("3d10", 10)
