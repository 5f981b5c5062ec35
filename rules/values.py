"""The smallest shared pieces: frozen values, unworded text, and refusals."""

import msgspec


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    """Immutable and serialisable.

    Defaults are left out when a value is stored, so changing one takes an upgrade step.
    """


class Strict(Value, frozen=True, forbid_unknown_fields=True):
    """A value that refuses a field it does not have, so a renamed one never loads as a default."""


Terms = dict[str, int | float | str]
"""What fills a phrase's blanks. A string that starts with `@` names a word to translate."""


class Phrase(Value, frozen=True):
    """Something to say, worded only when shown, in the reader's language."""

    key: str
    terms: Terms = {}


Text = str | Phrase
"""A phrase, a word (`@location.head`), or a user's own text."""


def phrase(key: str, /, **terms: int | float | str) -> Phrase:
    return Phrase(key, terms)


class Refusal(Exception):  # noqa: N818 - the game's word for it
    """A command that cannot be played. Nothing was spent and nothing was rolled.

    `code` is stable, and is worded as `refusal.<code>`. `field` names the argument at fault.
    """

    def __init__(self, code: str, /, *, field: str = "", **terms: int | float | str) -> None:
        super().__init__(code)
        self.code = code
        self.field = field
        self.terms: Terms = terms

    @property
    def phrase(self) -> Phrase:
        return Phrase(f"refusal.{self.code}", self.terms)

    def __str__(self) -> str:
        details = ", ".join(f"{name}={value}" for name, value in self.terms.items())
        return f"{self.code} ({details})" if details else self.code
