import pytest

from campaigns.story.text import excerpts, prose


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("—Alto.\n—¿Quién va?\n\n<<Nadie>> & yo", ["—Alto.", "—¿Quién va?", "<<Nadie>> & yo"]),
        ("a[spoiler=Él][spoiler]b[/spoiler]c[/spoiler]d", ["a", "[spoiler]", "d"]),
        ("Mira[img=a > b]abcdefghijkl[/img]", ["Mira [picture]"]),
        ("[h]Botín[/h][list][*]Oro[*][b]Pla[/b]ta[/list]", ["Botín", "Oro", "Plata"]),
        (
            "[table][tr][th]Arma[/th][th]Daño[/th][/tr]"
            "[tr][td]Hacha\nrota[/td][td][spoiler]1d6[/spoiler][/td][/tr][/table]",
            ["Arma · Daño", "Hacha rota · [spoiler]"],
        ),
    ],
)
def test_a_post_as_plain_lines(typed, lines):
    assert excerpts.lines(prose.from_text(typed)) == lines
