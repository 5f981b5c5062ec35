"""Stops text that seems meant for only some readers, and would go to all of them.

Forums have many ways to mark a secret. `asides` delivers those that it understands; this catches
the rest, by the words and names in their brackets.
"""

import re
from collections.abc import Iterable
from functools import cached_property

from django.utils.translation import gettext as _

from campaigns.locking import Declined
from campaigns.models import Campaign
from campaigns.story.text import asides
from campaigns.story.text.plaintext import plain
from rules.text import fold

_BRACKETED = re.compile(r"\[([^\[\]]*)\]?")
_PARTS = re.compile(r"([^:=]*)([:=]?)(.*)", re.DOTALL)
_CLOSED = re.compile(r"\[\s*/\s*(\w+)")
_SPOILER_TITLE = re.compile(r"<summary>(.*?)</summary>")
_FILLER = {
    *("and", "eyes", "for", "just", "message", "of", "only", "ooc", "the", "to"),
    *("al", "de", "el", "en", "la", "mensaje", "ojos", "para", "solo"),
    *asides.NOTE_WORDS,
}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}", fold(text))


class Lookalikes:
    """The check, for one campaign's names. They are fetched only if a text calls for them."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def names(self) -> set[str]:
        # Not hidden personas: a refusal would tell a player that one exists.
        personas = self.campaign.personas.filter(hidden=False).values_list("name", flat=True)
        members = self.campaign.members.values_list("user__username", flat=True)
        return {*_words(" ".join([*personas, *members])), *asides.THE_GM} - _FILLER

    def check_html(self, body: str) -> None:
        for title in map(plain, _SPOILER_TITLE.findall(body)):
            if self._only_says_who(_words(title)):
                raise Declined(
                    "spoiler_not_secret",
                    _(
                        "Anyone can open the spoiler “%(title)s”. For a secret, write "
                        "[private=Name]…[/private]; otherwise give it another title."
                    ),
                    title=title,
                )
        if "[" in body:
            self.check_text(plain(body))

    def check_text(self, text: str) -> None:
        if tag := self.find(text):
            raise Declined(
                "looks_secret",
                _(
                    "%(tag)s looks like a secret, but would not be kept as one. For a secret, "
                    "write [private=Name]…[/private]; otherwise take off the square brackets."
                ),
                tag=tag[:60],
            )

    def find(self, text: str) -> str:
        """The first tag in plain text that looks like a secret, or nothing."""
        closed = {fold(name) for name in _CLOSED.findall(text)}
        tags = _BRACKETED.finditer(text)
        return next((tag[0] for tag in tags if self._looks_secret(tag[1], closed)), "")

    def _looks_secret(self, inside: str, closed: set[str]) -> bool:
        before, sign, after = _PARTS.findall(inside)[0]
        head, rest = _words(before), _words(after)
        if not head or head[0] == "quote":
            return False
        return (
            self._only_says_who(head)  # [Kai only], [To Kai: …]
            or self._only_says_who(head + rest)  # [Note: Kai]
            or (sign == "=" and self._only_says_who(rest))  # [psst=Kai]
            or (bool(sign) and head[0] in asides.SECRET_WORDS)  # [Secret plan: …]
            or (head[0] in closed and not self.names.isdisjoint(head + rest))  # [psst Kai]…[/psst]
        )

    def _only_says_who(self, words: Iterable[str]) -> bool:
        telling = set(words) - _FILLER
        return bool(telling) and telling - asides.SECRET_WORDS <= self.names
