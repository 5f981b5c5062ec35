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
def send(group, as_user):
    armoury_of(group.campaign)
    group.campaign.foes.all().delete()

    def post(route, user, **data):
        return as_user(user).post(reverse(route, args=[group.campaign.uid]), data)

    return post


def test_a_roster_is_saved_only_when_confirmed_and_then_once(group, send):
    preview = send("import_roster", group.gm, file=SimpleUploadedFile("a.xlsx", workbook(CELLS)))
    assert "HP → Ballistic Skill" in preview.text
    assert not group.campaign.foes.exists()
    for _ in range(2):
        send("import_roster", group.gm, **fields(preview), make="on")
    assert [foe.name for foe in group.campaign.foes.all()] == ["Vigía", "Mastín ciego"]
    lookout = group.campaign.personas.get(name="Vigía", npc=True, hidden=True)
    sheet = group.mechanics(lookout.uid)
    assert (sheet.bs, sheet.wounds, sheet.armour[0].on("left_leg")) == (42, 11, 2)


def test_one_bad_row_stops_them_all_and_keeps_the_pasted_cells(group, send):
    preview = send("import_roster", group.gm, cells=ROSTER + "<b>Otro</b>,mucha\n")
    assert "Row 4" in preview.text and "&lt;b&gt;Otro" in preview.text
    assert "checked" not in fields(preview)
    assert "no longer valid" in send("import_roster", group.gm, checked="forged").text
    assert not group.campaign.foes.exists()


def test_a_corrected_roster_can_overwrite_its_templates(group, send):
    for text in (ROSTER, ROSTER.replace(",31,", ",39,")):
        preview = send("import_roster", group.gm, cells=text)
        send("import_roster", group.gm, **fields(preview), replace="on")
    assert [foe.values["ws"] for foe in group.campaign.foes.all()] == [39, 47]


def test_who_may_import(group, send):
    assert send("import_roster", group.ana, cells=ROSTER).status_code == 404
    assert send("paste_sheet", group.spectator, text=SHEET).status_code == 404


def test_a_pasted_sheet_is_previewed_and_then_awaits_approval(group, send):
    text = SHEET.replace(" | Em: 32", "")
    preview = send("paste_sheet", group.ana, text=text, create="", npc="on")
    assert "to be rolled: Fellowship" in preview.text
    assert not group.campaign.personas.exists() and not group.campaign.rolls.exists()
    for _ in range(2):
        send("paste_sheet", group.ana, **fields(preview), text=text, create="", npc="on")
    persona = group.campaign.personas.get(name="Hermana Begoña", player=group.ana, npc=False)
    sheet = group.mechanics(persona.uid)
    assert (sheet.wounds, sheet.max_wounds, sheet.weapons[0].ammo) == (17, 22, 14)
    assert not group.row(persona.uid).approved
    assert group.campaign.rolls.count() == 1


def test_text_changed_after_its_preview_is_previewed_again(group, send):
    preview = send("paste_sheet", group.ana, text=SHEET)
    again = send("paste_sheet", group.ana, **fields(preview), text=SHEET + "Fatiga 1", create="")
    assert "Fatigue" in again.text
    assert not group.campaign.personas.exists()


def test_the_campaigns_own_armoury_and_skills_are_known(group, send):
    stock = armoury_of(group.campaign)
    stock.rows["weapons"].append({"name": "Arpón", "damage": "3d10", "range": 15})
    stock.save()
    group.campaign.options = {"custom_skills": [{"name": "Bailar", "characteristic": "agility"}]}
    group.campaign.save()
    text = "Nombre: Oria\nArmas: arpon\nHabilidades: Bailar +10"
    send(
        "paste_sheet",
        group.ana,
        **fields(send("paste_sheet", group.ana, text=text)),
        text=text,
        create="",
    )
    sheet = group.mechanics(group.campaign.personas.get().uid)
    assert (sheet.weapons[0].damage, sheet.skills[0].mastery) == ("3d10", 10)
