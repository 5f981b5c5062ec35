"""What a player wrote, as clean HTML, and back. Past a limit these raise `Declined`."""

import re
from collections.abc import Iterable

import nh3
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.story import layout, markup
from campaigns.story.markup import Token

_BLOCKS = {"blockquote", "br", "details", "h3", "hr", "img", "li", "ol", "p", "summary", "ul"}
_BLOCKS |= {"table", "tbody", "td", "th", "tr"}
# The last gate. With no `class` or `style` let through, no text can dress as a roll card.
_cleaner = nh3.Cleaner(
    tags={*_BLOCKS, *layout.MARKS},
    attributes={"*": set(), "a": {"href"}, "img": {"data-picture", "alt"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)
_PICTURE = re.compile(r'<img data-picture="([a-z0-9]{12})"')
_BBCODE = {"strong": "b", "em": "i", "a": "url", "blockquote": "quote", "details": "spoiler"}
_BBCODE |= {"h3": "h", "ul": "list", "ol": "list"}


def from_text(text: str) -> str:
    """Plain text, which may have BBCode in it."""
    _check_size(text, 4)
    return from_tokens(markup.with_bbcode(markup.read_text(text)))


def from_html(html: str) -> str:
    """What the editor sent or a word processor copied. BBCode in its text is honoured."""
    _check_size(html, layout.MARKUP_ALLOWANCE)
    return from_tokens(markup.with_bbcode(markup.read_html(html)))


def clean(html: str) -> str:
    """Untrusted HTML, with its text left exactly as it is. Clean HTML comes back unchanged."""
    _check_size(html, layout.MARKUP_ALLOWANCE)
    return from_tokens(markup.read_html(html))


def _check_size(source: str, allowance: int) -> None:
    """Before reading it, so that a refusal is quick. The work goes by tags and lines."""
    layout.check_length(len(source), allowance)
    layout.check_length(sum(map(source.count, "<[\n")))


def from_tokens(tokens: Iterable[Token]) -> str:
    return _cleaner.clean(layout.write(tokens))


def shown(html: str, campaign: Campaign) -> str:
    """Clean HTML with its pictures' addresses, which are not stored as they name the campaign."""
    return _PICTURE.sub(
        lambda found: '<img loading="lazy" src="{}"'.format(
            reverse("picture", args=[campaign.uid, found[1]])
        ),
        html,
    )


def pictures_in(html: str) -> list[str]:
    return _PICTURE.findall(html)


def to_text(html: str) -> str:
    """Clean HTML as BBCode, for editing without the editor."""
    text = "".join(map(_typed, markup.read_html(html)))
    text = re.sub(r"\n+(\[/(?:quote|spoiler|td|th|list)\]|\[\*\])", r"\n\1", text)
    text = re.sub(r"(\[(?:\*|td|th|quote)\])\n+", r"\1", text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _typed(token: Token) -> str:
    name = _BBCODE.get(token.tag, token.tag)
    match token.kind:
        case "open" if name == "li":
            return "[*]"
        case "open":
            return f"[{name}{_option(token.value or ('1' if token.tag == 'ol' else ''))}]"
        case "close":
            return "" if name == "li" else f"[/{name}]"
        case "image":
            return f"[img{_option(token.alt)}]{token.value}[/img]"
    return {"line": "\n", "paragraph": "\n\n", "rule": "[hr]"}.get(token.kind, token.value)


def _option(value: str) -> str:
    value = value.replace("[", "%5B").replace("]", "%5D").replace("\\", "\\\\").replace('"', '\\"')
    return f'="{value}"' if value else ""
