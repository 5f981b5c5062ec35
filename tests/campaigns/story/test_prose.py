import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.locking import Declined
from campaigns.story.text import asides, prose
from campaigns.story.text.plaintext import plain
from tests.campaigns.story.pages import soup

REL = 'rel="nofollow noopener noreferrer"'
GOOGLE_DOCS = (
    '<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1">'
    '<p dir="ltr"><span style="font-family:Arial;color:#000000;font-weight:400;">Calma </span>'
    '<span style="font-weight:700;">tensa</span><span style="font-style:italic;"> aquí</span></p>'
    '<p><a href="https://example.test/mapa" style="text-decoration:none;">'
    '<span style="color:#1155cc;text-decoration:underline;">mapa</span></a></p>'
    '<div><table style="border:none"><colgroup><col width="9"></colgroup><tbody><tr>'
    "<td><p><span>1</span></p></td><td></td></tr></tbody></table></div></b>"
)
WORD = (
    '<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><style>p.MsoNormal{margin:0}'
    "</style><!--[if gte mso 9]><xml><o:x>Normal</o:x></xml><![endif]--></head><body>"
    "<p class=MsoNormal><b style='mso-bidi-font-weight:normal'>Alto</b><font face=Calibri "
    "color=red> y\r\n<i>claro</i></font><o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>"
    "<p><![if !supportLists]><![endif]>Fin</p></body></html>"
)


@pytest.mark.parametrize("dash", ["-", "—", "- "])
def test_dialogue_is_not_a_list(dash):
    assert prose.from_text(f"{dash}Hola\r\n{dash}Adiós") == f"<p>{dash}Hola<br>{dash}Adiós</p>"


@pytest.mark.parametrize(
    "typed",
    [
        "<<Contacto enemigo>>",
        "«así»",
        "2*3 y 4*5",
        "40. Eso saqué",
        "a -- b... (c)",
        "v[i] [sic]",
        "R&D &lt;",
    ],
)
def test_text_is_shown_as_typed(typed):
    html = prose.from_text(typed)
    assert [(tag.name, tag.text) for tag in soup(html).find_all()] == [("p", typed)]
    assert prose.from_html(html) == html


def test_a_paste_from_google_docs_keeps_its_meaning_and_is_not_all_bold():
    assert prose.from_html(GOOGLE_DOCS) == (
        "<p>Calma <strong>tensa</strong> <em>aquí</em></p>"
        f'<p><a href="https://example.test/mapa" {REL}>mapa</a></p>'
        "<table><tbody><tr><td><p>1</p></td><td></td></tr></tbody></table>"
    )


def test_a_paste_from_word_loses_its_fonts_and_colours():
    assert prose.from_html(WORD) == "<p><strong>Alto</strong> y <em>claro</em></p><p>Fin</p>"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("[B]a[/b] [i]b[/i]", "<p><strong>a</strong> <em>b</em></p>"),
        ("[b]a\n\nb[/b]", "<p><strong>a</strong></p><p><strong>b</strong></p>"),
        ("[color=red][size=9]a[/size][/color]", '<p><span data-colour="red">a</span></p>'),
        ("[list]\n[*]a\n[*]b\n[/list]", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"),
        ("[list=1][*]a[/list]", "<ol><li><p>a</p></li></ol>"),
        (
            "[quote=O'Hara]a[/quote]b",
            "<blockquote><p><strong>O'Hara</strong></p><p>a</p></blockquote><p>b</p>",
        ),
        ("[spoiler=Ojo]a[/spoiler]", "<details><summary>Ojo</summary><p>a</p></details>"),
        (
            "[table][tr][td]a[/td][/tr][/table]",
            "<table><tbody><tr><td><p>a</p></td></tr></tbody></table>",
        ),
        (
            "[url=https://a.test/?x=1&y=2]a[/url]",
            f'<p><a href="https://a.test/?x=1&amp;y=2" {REL}>a</a></p>',
        ),
        (
            "Ve a https://a.test/b.",
            f'<p>Ve a <a href="https://a.test/b" {REL}>https://a.test/b</a>.</p>',
        ),
        (
            "[img]https://a.test/b.png[/img]",
            f'<p><a href="https://a.test/b.png" {REL}>https://a.test/b.png</a></p>',
        ),
        ("[url=javascript:alert(1)]a[/url]", "<p>a</p>"),
        ("[code][b]a[/b][/code]", "<p><code>[b]a[/b]</code></p>"),
    ],
)
def test_bbcode_comes_out_right_and_can_be_edited_again(typed, html):
    assert prose.from_text(typed) == html
    assert prose.from_text(prose.to_text(html)) == html


def test_bbcode_pasted_into_the_editor_may_span_paragraphs():
    assert (
        prose.from_html("<p>[quote]a</p><p>b[/quote]</p>")
        == "<blockquote><p>a</p><p>b</p></blockquote>"
    )


def test_text_cannot_dress_as_a_roll_card():
    forged = (
        '</div><div class="card" id="card-x" style="border:1px"><p class="line pass">'
        '<b class="die" hx-get="/" onclick="x()">01</b></p><script>x()</script></div>'
    )
    assert prose.clean(forged) == "<p><strong>01</strong></p>"
    assert not soup(prose.from_text(forged)).select(".card, .die, script")


def test_the_longest_post_is_taken_and_one_letter_more_is_not():
    assert len(plain(prose.from_text("ñ" * 50_000))) == 50_000
    for text in "a" * 50_001, "a" * 2_000_000, "[hr]" * 49_000 + "\n" * 2000:
        with pytest.raises(Declined, match="50,000"):
            prose.from_text(text)


def test_nesting_stops_at_thirty():
    assert prose.clean("<blockquote>" * 30 + "a").count("<blockquote>") == 30
    assert prose.from_text("[quote]" * 30 + "a" + "[/quote]" * 30).count("<blockquote>") == 30
    for html in "<blockquote>" * 31 + "a", "<div>" * 40_000, "[b]" * 5000 + "[/b]" * 5000:
        with pytest.raises(Declined, match="30 deep"):
            prose.from_html(html)


def test_a_small_input_cannot_become_a_huge_post():
    with pytest.raises(Declined, match="50,000"):
        prose.from_text(f"[url=https://a.test/{'x' * 1900}]" + "a\n\n" * 10_000 + "[/url]")


PIECES = (
    "<p>|</p>|<b>|</b>|<ul>|</ul>|<li>|<table>|<tr>|<td>|</table>"
    "|<details>|<summary>|</summary>|<h1>|<br>|<hr>|<a href='https://a.test'>|</a>"
    "|<img src=x onerror=y>|<script>|<![|<!--|<|>|&|\0|\ud800"
    "|[center]|[/center]|<p align=center>|[color=red]|[color=x]|[/color]"
    "|<p style='mso-list:l0 level2'>|<i style='mso-list:Ignore'>|</i>"
    "|[b]|[/b]|[list]|[*]|[/list]|[url]|[/url]|[img]|[/img]|[quote='|[= ]|[td]|[/td]|[|]|\n| |a|ñ"
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=25).map("".join))
def test_any_input_gives_clean_html_that_stays_as_it_is(junk):
    for read in prose.from_text, prose.from_html, prose.clean:
        try:
            html = read(junk)
        except Declined:
            continue
        assert prose.clean(html) == html
        found = [each for tag in soup(html).find_all() for each in tag.attrs.items()]
        others = {(name, value) for name, value in found if name not in ("href", "rel")}
        assert others <= {("data-align", "center"), ("data-colour", "red")}


def test_a_secret_is_cut_out_whole_even_across_formatting():
    body, [aside] = asides.split(
        "<p><em>a [private=</em><strong>Ana</strong>]b</p><blockquote><p>"
        '<img data-picture="abcdefghjkmn" alt="">c[/PRIVATE] d</p></blockquote>'
    )
    assert body == "<p><em>a</em></p><blockquote><p>d</p></blockquote>"
    assert aside.names == "Ana"
    assert aside.body == (
        '<p>b</p><blockquote><p><img data-picture="abcdefghjkmn" alt="">c</p></blockquote>'
    )
