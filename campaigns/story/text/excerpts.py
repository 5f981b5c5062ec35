"""A post as plain text, for search results, mail and Discord."""

import re

from django.utils.translation import gettext as _

from campaigns.story.text.plaintext import plain

_SPOILER = re.compile(r"(</?details>)")
_PICTURE = re.compile(r"<img\b[^>]*>")
_ROW = re.compile(r"<tr>(.*?)</tr>")
_CELL_END = re.compile(r"</t[dh]>")
_LINE_END = re.compile(r"<br>|<hr>|</p>|</h3>")


def lines(body: str) -> list[str]:
    """Clean HTML as lines of plain text. Spoilers are left out, as plain text cannot hide them."""
    html = _PICTURE.sub(f" {_('[picture]')} ", _without_spoilers(body))
    html = _ROW.sub(_one_line, html)
    return [line for line in map(plain, _LINE_END.split(html)) if line]


def _without_spoilers(html: str) -> str:
    depth, shown = 0, []
    for piece in _SPOILER.split(html):
        if piece == "<details>":
            shown.append("" if depth else f"<p>{_('[spoiler]')}</p>")
            depth += 1
        elif piece == "</details>":
            depth -= 1
        elif not depth:
            shown.append(piece)
    return "".join(shown)


def _one_line(row: re.Match[str]) -> str:
    cells = _CELL_END.split(_LINE_END.sub(" ", row[1]))[:-1]
    return f"<p>{' · '.join(cells)}</p>"
