from bs4 import BeautifulSoup

from campaigns.models import Roll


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
