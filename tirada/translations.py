"""Compiles `locale/<language>/*.po` into the one catalogue Django reads, without gettext."""

import os
from pathlib import Path

from babel.messages import Catalog, mofile, pofile


def compile_catalogues(locale: Path) -> None:
    for language in {source.parent for source in locale.glob("*/*.po")}:
        sources = sorted(language.glob("*.po"))
        compiled = language / "LC_MESSAGES" / "django.mo"
        newest = max(source.stat().st_mtime for source in sources)
        if compiled.exists() and compiled.stat().st_mtime >= newest:
            continue
        merged = Catalog(locale=language.name, fuzzy=False)
        # Babel gives Spanish a third form, for millions, and drops every entry that lacks it.
        merged.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
        for source in sources:
            with source.open("rb") as file:
                for message in pofile.read_po(file):
                    if message.id:
                        merged[message.id] = message
        compiled.parent.mkdir(exist_ok=True)
        draft = compiled.with_suffix(f".{os.getpid()}.mo")
        with draft.open("wb") as file:
            mofile.write_mo(file, merged)
        draft.replace(compiled)
