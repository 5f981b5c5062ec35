"""Text as other forums and word processors write it."""

from pathlib import Path

import pytest

from campaigns.story.text import prose
from tests.campaigns.story.pages import soup, texts

SAMPLES = Path(__file__).with_name("samples")


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("See %s first.", "https://wiki.example.org/Ash_Harbour_(campaign)"),
        ("(See %s).", "https://wiki.example.org/Ash_Harbour_(campaign)"),
        ("(See %s)", "https://wiki.example.org/Ash_Harbour"),
        ("¿Viste %s?", "https://a.test/(a)_(b_(c))"),
    ],
)
def test_an_address_keeps_its_own_brackets(typed, address):
    html = soup(prose.from_text(typed % address))
    assert (html.a["href"], html.text) == (address, typed % address)


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ("quote='Old Tomas' pid='2487' dateline='1365377895'", "Old Tomas"),
        ("quote='O'Hara' pid='2487'", "O'Hara"),
        ('QUOTE="Old Tomas, post: 2487, member: 12"', "Old Tomas"),
        ("QUOTE=Old Tomas;2487", "Old Tomas"),
        ("quote=Old Tomas post_id=2487 time=1365377895 user_id=2", "Old Tomas"),
        ("quote author=Old Tomas link=topic=1.msg2#msg2 date=1365377895", "Old Tomas"),
        ("quote name='Old Tomas' timestamp='1365377895' post='2487'", "Old Tomas"),
        ("quote=Tomas, the elder", "Tomas, the elder"),
    ],
)
def test_a_quotation_is_headed_by_the_name_alone(tag, name):
    assert texts(prose.from_text(f"[{tag}]Hold the door.[/quote]"), "p") == [name, "Hold the door."]


def test_single_quotes_are_no_part_of_an_address():
    assert soup(prose.from_text("[url='https://a.test/b']a[/url]")).a["href"] == "https://a.test/b"


def test_a_list_from_word_is_a_list():
    html = prose.from_html((SAMPLES / "word-list.html").read_text(encoding="utf-8"))
    assert html == "<ul><li><p>Rope</p></li><li><p>Lamp</p></li></ul>"


def test_words_lists_keep_their_numbers_and_levels():
    def item(level, marker, text, key=0):
        return (
            f"<p style='text-indent:-18pt;mso-list:l{key} level{level} lfo1'>"
            f"<![if !supportLists]><span style='mso-list:\r\nIgnore'>{marker}<span>&nbsp;</span>"
            f"</span><![endif]>{text}<o:p></o:p></p>\r\n\r\n"
        )

    pasted = item(1, "3.", "a") + item(2, "o", "<b>b</b>") + item(1, "4.", "c")
    assert prose.from_html(f"{pasted}{item(1, '·', 'd', key=1)}<p>e</p>") == (
        '<ol start="3"><li><p>a</p><ul><li><p><strong>b</strong></p></li></ul></li>'
        "<li><p>c</p></li></ol><ul><li><p>d</p></li></ul><p>e</p>"
    )


@pytest.mark.parametrize(
    "pasted",
    [
        "[center]a[/center]b",
        "[align=center]a[/align][align=left]b[/align]",
        "<p align=center style='text-align:center'>a</p><p>b</p>",
        '<div style="text-align: center;"><p>a</p></div><span style="text-align:center">b</span>',
        "<center>a</center>b",
    ],
)
def test_centring_survives_and_can_be_edited_again(pasted):
    html = prose.from_html(pasted)
    assert html == '<p data-align="center">a</p><p>b</p>'
    assert prose.clean(html) == prose.from_text(prose.to_text(html)) == html


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        *(("DarkRed", "red"), ("#f00", "red"), ("rojo", "red"), ("#FF8C00", "orange")),
        *(("yellow", "yellow"), ("lime", "green"), ("cyan", "teal"), ("0000cd", "blue")),
        *(("rgb(128, 0, 128)", "purple"), ("hotpink", "pink"), ("gray", "grey")),
        *(("black", ""), ("#fff", ""), ("transparent", ""), ("rgb(999, 0, 0)", "red")),
    ],
)
def test_a_colour_becomes_the_nearest_of_the_palette(given, kept):
    html = prose.from_text(f"[color={given}]a[/color]")
    assert html == (f'<p><span data-colour="{kept}">a</span></p>' if kept else "<p>a</p>")
    assert prose.clean(html) == prose.from_text(prose.to_text(html)) == html
