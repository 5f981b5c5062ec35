from bs4 import BeautifulSoup

from campaigns import drawings, rolls
from campaigns.locking import writing
from campaigns.models import Persona, Roll


def test_free_dice_show_as_a_card_and_enter_the_log(table, as_user):
    table.post(table.ana, formula="3d1+2", label="<dex save>")
    page = BeautifulSoup(as_user(table.bea).get(table.scene.get_absolute_url()).text, "html.parser")
    assert [die.text for die in page.select(".card .die")] == ["1", "1", "1"]
    assert page.select_one(".card .total").text == "= 5"
    assert "<dex save>" in page.select_one(".card .told").text
    assert Roll.objects.get().thrown["total"] == 5


def test_a_hidden_roll_is_seen_by_its_audience_alone(table):
    table.post(table.ana, formula="d6", audience="shared")
    table.post(table.ana, formula="d8", audience="gm")
    people = (table.gm, table.ana, table.bea, table.spectator)
    assert [table.viewer(user).rolls().count() for user in people] == [2, 1, 0, 0]


def test_a_kept_drawing_is_never_stale_nor_in_another_language(table, as_user):
    iria = table.persona("Iria", table.ana)
    card = table.post(table.ana, persona=iria.uid, formula="d1").cards.get()
    client, url = as_user(table.bea), table.scene.get_absolute_url()
    assert "Iria rolls" in client.get(url).text
    assert "Iria tira" in client.get(url, headers={"Accept-Language": "es"}).text
    with writing(table.campaign):
        rolls.undo(card, table.gm, "Cocked die")
    Persona.objects.update(name="Iria the Bold")
    assert all(text in client.get(url).text for text in ("Cocked die", "Iria the Bold"))


def test_a_persona_with_no_portrait_shows_its_initials():
    names = ("Iria", "Hermano Álvaro", "Cultist 2", "Oren de «la Torre»", "Vex ???")
    assert [Persona(name=name).initials for name in names] == ["I", "HÁ", "C2", "OT", "V"]


def test_kept_drawings_stay_within_their_memory():
    drawn = []

    def draw(number):
        return drawings.kept(("test", number), lambda: drawn.append(number) or "−" * 2**18)

    drawings.forget()
    for number in (1, 2, 1, 3, 4, 5, 1):  # Four of them, at 3 bytes a sign, come to 3 MB.
        assert draw(number) == "−" * 2**18
    assert drawn == [1, 2, 3, 4, 5, 1]
