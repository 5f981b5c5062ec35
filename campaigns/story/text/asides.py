"""`[private=Name]…[/private]` and `[note=Name]…[/note]`: parts of a post that go out by themselves.

Whatever looks like one of these tags and cannot be understood stops the post, since the other way
out would be to publish a secret.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns.locking import Declined
from campaigns.models import Campaign, Persona
from campaigns.story.text import markup, prose
from campaigns.story.text.markup import Token
from campaigns.story.text.plaintext import plain
from rules.text import fold

TAG = re.compile(
    r"\[\s*+(?P<end>/?)\s*+(?P<tag>private|privado|note)"
    r"(?:(?:\s*=|\s+to\b|\s+para\b)(?P<names>[^\[\]]*)(?P<shut>\]?)|\s*\])",
    re.IGNORECASE,
)
_THE_GM = {"gm", "dm", "dj", "director", "directora", "master"}
_CONTENT = ("text", "image", "line", "rule")
MOST = 20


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
    pieces = list(_pieces(markup.read_html(body)))
    asides: list[Aside] = []
    places: list[tuple[Token, Aside | None]] = []
    opened = None
    for piece in pieces:
        if isinstance(piece, Token):
            places.append((piece, asides[-1] if opened else None))
        elif piece["end"]:
            if not opened:
                raise Declined(
                    "secret_not_opened",
                    _("%(tag)s closes a secret that was never opened."),
                    tag=piece[0],
                )
            opened = None
        elif opened or (piece["names"] is not None and not piece["shut"]):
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
        return [token for token, place in places if place is part or token.kind not in _CONTENT]

    for aside in asides:
        aside.tokens = tokens_of(aside)
    return prose.from_tokens(tokens_of(None)), [aside for aside in asides if aside.body]


def _unclosed(tag: re.Match[str]) -> Declined:
    terms = {"tag": tag[0][:60], "end": f"[/{tag['tag']}]"}
    return Declined(
        "secret_not_closed", _("%(tag)s is never closed. End the secret with %(end)s.") % terms
    )


def _pieces(tokens: list[Token]) -> Iterator[Token | re.Match[str]]:
    """The tokens with tags cut out of their text, even a tag that is partly in bold."""

    def text_of(token: Token) -> str:
        return token.value if token.kind == "text" else " " * (token.kind in ("line", "paragraph"))

    tags = list(TAG.finditer("".join(map(text_of, tokens))))[::-1]
    start = done = 0
    for token in tokens:
        end = start + len(text_of(token))
        if token.kind != "text":
            yield token
        else:
            while tags and tags[-1].start() < end:
                tag = tags.pop()
                yield Token("text", value=token.value[max(done - start, 0) : tag.start() - start])
                yield tag
                done = tag.end()
            yield Token("text", value=token.value[max(done - start, 0) :])
        start = end


def addressees(campaign: Campaign, aside: Aside) -> list[Persona]:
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
        return found or [
            each for each in personas if each.player and fold(each.player.username) == fold(name)
        ]

    whole = aside.names.strip(" \"'“”«»")
    if not whole:
        raise Declined("no_recipient", _("Say who the secret is for, as in [private=Name]."))
    if found := named(whole):
        return found
    for name in dict.fromkeys(part.strip(" \"'“”«»") for part in whole.split(",")):
        matches = named(name)
        if name and not matches and fold(name) not in _THE_GM:
            raise Declined(
                "unknown_name",
                _("No character is called “%(name)s”, so the secret has nowhere to go."),
                name=name[:80],
            )
        found += matches
    return found
