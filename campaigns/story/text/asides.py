"""`[private=Name]…[/private]`, `[Secret to Name: …]` and the like: parts that go out by themselves.

Whatever looks like one of these tags and cannot be understood stops the post, since the other way
out would be to publish a secret.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

from django.utils.translation import gettext as _

from campaigns.group import members
from campaigns.locking import Declined
from campaigns.models import Campaign, Persona, Role
from campaigns.story.text import markup, prose
from campaigns.story.text.cutting import CLOSING_BRACKET, CONTENT, cut
from campaigns.story.text.markup import Token
from campaigns.story.text.plaintext import plain
from rules.text import fold

SECRET_WORDS = {
    *("confidential", "hidden", "hide", "pm", "priv", "private", "secret", "whisper"),
    *("confidencial", "mp", "oculta", "ocultar", "oculto", "privada", "privado", "secreta"),
    *("secreto", "susurrar", "susurro"),
}
NOTE_WORDS = {"note", "nota"}
"""These mark a secret too, but also begin remarks that are for everyone."""
THE_GM = {"gm", "dm", "dj", "director", "directora", "master", "narrador", "narrator"}
TAG = re.compile(
    rf"""\[\s*+(?P<end>/?)\s*+(?P<tag>{"|".join(sorted(SECRET_WORDS | NOTE_WORDS))})
    (?:\s*+\]
      |(?:\s*+=
         # "Susurro a Kai" names someone, and "hide a knife" does not.
         |(?P<to>\s++(?:to|for|para)|(?<=o)\s++al?)\b)
       (?P<names>(?(to)[^\[\]:]*+|[^\[\]]*+))
       (?:(?P<inline>:)(?=\s*+[^\[\]]++\])|(?P<shut>:?\s*+\]))?
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTES = " \"'“”«»@"
_ARTICLE = re.compile(r"^(?:the|el|la) ")
_SEPARATOR = re.compile(r"[,;]")
_AND = re.compile(r"\s(?:and|y|e)\s|[&+/]", re.IGNORECASE)
MOST = 20


class Addressed(Protocol):
    names: str


@dataclass
class Aside:
    names: str
    tokens: list[Token] = field(default_factory=list)

    @property
    def body(self) -> str:
        return prose.from_tokens(self.tokens)


def split(body: str) -> tuple[str, list[Aside]]:
    """Clean HTML without its asides, and those. Each keeps the formatting that it stood in."""
    if "[" not in body or not TAG.search(plain(body)):
        return body, []
    pieces = list(cut(markup.read_html(body), _tags))
    asides: list[Aside] = []
    places: list[tuple[Token, Aside | None]] = []
    opened = None
    for piece in pieces:
        if isinstance(piece, Token):
            places.append((piece, asides[-1] if opened else None))
        elif piece.re is CLOSING_BRACKET or piece["end"]:
            if not opened:
                raise Declined(
                    "secret_not_opened",
                    _("%(tag)s closes a secret that was never opened."),
                    tag=piece[0],
                )
            opened = None
        elif opened or (piece["names"] is not None and not (piece["shut"] or piece["inline"])):
            raise _unclosed(opened or piece)
        else:
            opened = piece
            asides.append(Aside(piece["names"] or ""))
    if opened:
        raise _unclosed(opened)
    if len(asides) > MOST:
        raise Declined(
            "too_many_secrets", _("A post can hold %(limit)s secrets at most."), limit=MOST
        )

    def tokens_of(part: Aside | None) -> list[Token]:
        return [token for token, place in places if place is part or token.kind not in CONTENT]

    for aside in asides:
        aside.tokens = tokens_of(aside)
    return prose.from_tokens(tokens_of(None)), [aside for aside in asides if aside.body]


def _unclosed(tag: re.Match[str]) -> Declined:
    terms = {"tag": tag[0][:60], "end": f"[/{tag['tag']}]"}
    return Declined(
        "secret_not_closed", _("%(tag)s is never closed. End the secret with %(end)s.") % terms
    )


def _tags(text: str) -> Iterator[re.Match[str]]:
    """The tags that open and close secrets. `[Secret to Name:` is closed by a bare bracket."""
    for tag in TAG.finditer(text):
        yield tag
        if tag["inline"] and (end := CLOSING_BRACKET.search(text, tag.end())):
            yield end


def addressees(campaign: Campaign, aside: Addressed) -> list[Persona]:
    """Who an aside is for, by persona's or player's name. With nobody, it is for the GM."""
    personas = list(campaign.personas.filter(hidden=False).select_related("player"))

    def named(name: str) -> list[Persona]:
        found = [each for each in personas if fold(each.name) == fold(name)]
        if len({each.player_id for each in found}) > 1:
            raise Declined(
                "ambiguous_name",
                _("More than one character is called “%(name)s”. Use the player's username."),
                name=name,
            )
        if found:
            return found
        username = members.username_meant(campaign, name)
        return [each for each in personas if each.player and each.player.username == username]

    def is_gm(name: str) -> bool:
        gms = campaign.members.filter(role=Role.GM).values_list("user__username", flat=True)
        return _ARTICLE.sub("", fold(name)) in THE_GM or fold(name) in map(fold, gms)

    def listed(names: str, separators: list[re.Pattern[str]]) -> list[Persona]:
        """Split a list only where it has to be: a name may have a comma or an "and" in it."""
        name = names.strip(_QUOTES)
        if not fold(name).strip():
            return []
        if found := named(name):
            return found
        if separators:
            parts = dict.fromkeys(separators[0].split(name))
            return [each for part in parts for each in listed(part, separators[1:])]
        if is_gm(name):
            return []
        raise Declined(
            "unknown_name",
            _("No character is called “%(name)s”, so the secret has nowhere to go."),
            name=name[:80],
        )

    if not aside.names.strip(_QUOTES):
        raise Declined("no_recipient", _("Say who the secret is for, as in [private=Name]."))
    return list(dict.fromkeys(listed(aside.names, [_SEPARATOR, _AND])))
