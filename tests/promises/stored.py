"""Describes all that is stored, a name and its shape a line, to compare with `stored.txt`.

`python -m tests.promises.stored` rewrites that file, unless a change has no upgrade step.
"""

import json
import os
import string
import typing
from pathlib import Path

import django
import msgspec
from msgspec import inspect as types

from rules import engine, games, upgrades
from rules.commands import Command
from rules.events import Event
from rules.state import State
from rules.values import Value

SNAPSHOT = Path(__file__).with_name("stored.txt")
ONLY_SHOWN = """about alias blank card caution cost decimal_mark forecast group help look map name
    note preset rule section sheet short span tagline"""
"""Words under these headings are never named by an event, a question or a sheet."""


def describe():
    from campaigns.story.writing.posting import Draft
    from characters import changes
    from tirada.backups.contents import TABLES

    seen = set()
    found = {"backup.tables": " ".join(sorted(table.name for table in TABLES))}
    found |= {f"backup.{table.name}": " ".join(sorted(table.kept.split())) for table in TABLES}
    roots = {f"command.{each.__struct_config__.tag}": each for each in typing.get_args(Command)}
    for name, root in {"state": State[Value], "event": Event, "draft": Draft, **roots}.items():
        found.update(_shape(name, types.type_info(root), seen))
    found |= _words("common")
    empty = engine.new_state("deathwatch")
    found["deed.before"] = " ".join(sorted(changes.between(empty, empty)))
    for key, game in games.registry().items():
        if type(game).__module__.startswith("rules."):
            found.update(_shape(f"{key}.sheet", types.type_info(game.sheet), seen))
            found |= _words(key)
            described = {"options": game.options, "standing": game.standing}
            described |= {"pc": game.sheet_fields(True, {}), "npc": game.sheet_fields(False, {})}
            described |= {f"action.{name}": each.fields for name, each in game.actions.items()}
            for name, fields in described.items():
                found.update(_fields(f"{key}.{name}", fields))
    return found


def _shape(name, kind, seen):
    """Each field of a struct, and of those within it: its type, and its default."""
    if isinstance(kind, types.LiteralType):
        yield from ((f"{name}.may_be.{json.dumps(value)}", "yes") for value in kind.values)
    for inner in _parts(kind):
        yield from _shape(name, inner, seen)
    if isinstance(kind, types.StructType) and kind.cls not in seen:
        seen.add(kind.cls)
        yield f"{name}.required", " ".join(f.encode_name for f in kind.fields if f.required) or "-"
        for field in kind.fields:
            made = field.default_factory
            default = field.default if made is msgspec.NODEFAULT else made()
            given = "" if field.required else f" = {msgspec.json.encode(default).decode()}"
            yield f"{name}.{field.encode_name}", _type(field.type) + given
            yield from _shape(f"{name}.{field.encode_name}", field.type, seen)


def _parts(kind):
    single = [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]
    return [*single, *getattr(kind, "types", ()), *getattr(kind, "item_types", ())]


def _type(kind):
    inner = ", ".join(map(_type, _parts(kind)))
    return type(kind).__name__.removesuffix("Type").lower() + (f"[{inner}]" if inner else "")


def _fields(name, fields):
    """Orders, templates and options store only the values that were given."""
    needed = [field.key for field in fields if field.required and field.default is None]
    yield f"{name}.required", " ".join(needed) or "-"
    for field in fields:
        yield f"{name}.{field.key}", f"{field.kind} = {json.dumps(field.default)}"
        yield from ((f"{name}.{field.key}.may_be.{each.value}", "yes") for each in field.choices)
        if field.kind in ("int", "text"):
            yield f"{name}.{field.key}.limits", f"{field.low} {field.high}"
        if field.fields:
            yield from _fields(f"{name}.{field.key}", field.fields)


def _words(system):
    """Each word that stored data can name, and the terms that its wordings need."""
    from campaigns.words import read

    terms = {}
    for key, text in (*read(system, "en").items(), *read(system, "es").items()):
        if key.partition(".")[0] not in ONLY_SHOWN.split():
            blanks = (blank for _, blank, _, _ in string.Formatter().parse(text) if blank)
            terms.setdefault(key.removesuffix("_one"), set()).update(blanks)
    return {f"{system}.words.{key}": " ".join(sorted(each)) or "-" for key, each in terms.items()}


def load():
    """The snapshot's format, and its lines."""
    first, *lines = SNAPSHOT.read_text(encoding="utf-8").splitlines()
    return int(first.removeprefix("format ")), dict(line.split(": ", 1) for line in lines)


def unanswered(format, before, now, steps):
    """What was stored in `format` and would now be misread, with no later step to cover it."""
    covered = {name for step in steps if step.format > format for name in step.covers}
    return [
        f"{name}: was {shape}; now {now.get(name, 'gone')}"
        for name, shape in before.items()
        if not _still_fits(name, shape, now.get(name))
        and not any(f"{name}.".startswith(f"{each}.") for each in covered)
    ]


def _still_fits(name, was, now):
    if now is not None and (".words." in name or name.endswith(".required")):
        return set(now.split()) <= {*was.split(), "-"}  # Needing less does no harm.
    if now is not None and name.endswith(".limits"):
        (low, high), (new_low, new_high) = (map(int, each.split()) for each in (was, now))
        return new_low <= low and new_high >= high
    return now == was


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    now = describe()
    if changed := unanswered(*load(), now, upgrades.STEPS):
        raise SystemExit("\n".join(["These need a step (docs/stored-data.md):", *changed]))
    lines = [f"format {upgrades.FORMAT}", *(f"{name}: {now[name]}" for name in sorted(now))]
    SNAPSHOT.write_text("\n".join(lines) + "\n", encoding="utf-8")
