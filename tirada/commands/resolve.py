"""Play a scenario file and print what happened. Needs no database."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import yaml

from campaigns.words import Words, words
from rules import scenario
from rules.events import Event
from rules.values import Refusal
from tirada.cli import CommandError

MOST_BYTES = 2**20


class _Loader(yaml.SafeLoader):
    """Aliases are allowed, but not so many that a small file unfolds into a huge one."""

    def construct_document(self, node: yaml.Node) -> Any:
        size, unvisited = 0, [node]
        while unvisited:
            each, size = unvisited.pop(), size + 1
            if size > MOST_BYTES // 4:
                raise yaml.YAMLError("its aliases unfold into too much")
            if isinstance(each, yaml.MappingNode):
                unvisited += [part for pair in each.value for part in pair]
            elif isinstance(each, yaml.SequenceNode):
                unvisited += each.value
        return super().construct_document(node)


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--language", choices=["en", "es"], default="en")


def run(args: Namespace) -> int:
    failures = 0
    said = words("common", args.language)
    try:
        for document in _read(args.file):
            script = scenario.read(document)
            said = words(script.system, args.language)
            print(f"== {script.title or args.file.name}")
            for number, played in enumerate(scenario.play(script), start=1):
                print(f"{number}. {played.step.do} {played.step.actor}".rstrip())
                lines = [_tell(said, event) for event in played.events]
                lines += [said.say(played.refusal)] if played.refusal else []
                for line in (*lines, *(f"FAILED: {failure}" for failure in played.failures)):
                    print(f"   {line}")
                failures += len(played.failures)
    except Refusal as refusal:
        raise CommandError(f"{args.file}: {said.say(refusal)}") from None
    return int(failures > 0)


def _read(path: Path) -> list[Any]:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
        if len(raw) > MOST_BYTES:
            raise CommandError(f"{path}: a scenario file can be at most 1 MB.")
        documents = [
            each for each in yaml.load_all(_tidy(_decode(raw)), _Loader) if each is not None
        ]
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise CommandError(f"{path}: cannot be read: {error}") from None
    if not documents:
        raise CommandError(f"{path}: there is no scenario in it.")
    return documents


def _decode(raw: bytes) -> str:
    if raw[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")


def _tidy(text: str) -> str:
    """Undo what copying from a web page or a chat does: a code fence, and no-break spaces."""
    return re.sub(r"\A\s*?```\w*(?=\r?\n)|^```\s*\Z", "", text, flags=re.M).replace("\xa0", " ")


def _tell(said: Words, event: Event) -> str:
    text = said.event(event)
    if roll := event.roll:
        text += f" [{roll.formula}: {', '.join(map(str, roll.faces))} = {roll.total}"
        text += "]" if roll.target is None else f" / {roll.target}]"
    return f"{text} ({event.rule})" if event.rule else text
