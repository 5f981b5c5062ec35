"""What a player wrote, as clean HTML, and back. Past a limit these raise `Declined`."""

import re
from collections.abc import Container, Iterable

import nh3
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.story.text import bbcode, layout, markup, palette
from campaigns.story.text.markup import Token

_BLOCKS = {"blockquote", "br", "details", "h3", "hr", "img", "li", "ol", "p", "summary", "ul"}
_BLOCKS |= {"table", "tbody", "td", "th", "tr"}
# The last gate. With no `class` or `style` let through, no text can dress as a roll card.
_cleaner = nh3.Cleaner(
    tags={*_BLOCKS, *layout.MARKS},
    attributes={"*": set(), "a": {"href"}, "img": {"data-picture", "alt"}, "ol": {"start"}},
    tag_attribute_values={
        "span": {"data-colour": set(palette.COLOURS)},
        **{tag: {"data-align": {"center"}} for tag in ("p", "h3")},
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)
_PICTURE = re.compile(r'<img data-picture="([a-z0-9]{12})"')
_IMAGE = re.compile(_PICTURE.pattern + r' alt="[^"]*">')


def from_text(text: str) -> str:
    """Clean HTML from plain text, which may have BBCode in it."""
    _check_size(text, 4)
    return from_tokens(bbcode.read(markup.read_text(text)))


def from_html(html: str) -> str:
    """Clean HTML from what the editor sent or a word processor copied. BBCode in it is honoured."""
    _check_size(html, layout.MARKUP_ALLOWANCE)
    return from_tokens(bbcode.read(markup.read_html(html)))


def clean(html: str) -> str:
    """Clean untrusted HTML, leaving its text as it is. Clean HTML comes back unchanged."""
    _check_size(html, layout.MARKUP_ALLOWANCE)
    return from_tokens(markup.read_html(html))


def _check_size(source: str, allowance: int) -> None:
    """Decline a source that is too long, or has too many tags and lines, before it is parsed."""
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


def with_only(pictures: Container[str], html: str) -> str:
    """Clean HTML with a word in place of each picture that is not one of these."""
    return _IMAGE.sub(lambda found: found[0] if found[1] in pictures else _("[picture]"), html)


def pictures_in(html: str) -> list[str]:
    return _PICTURE.findall(html)


def to_text(html: str) -> str:
    """Clean HTML as BBCode, for editing without the editor."""
    return bbcode.write(markup.read_html(html))
