"""States, commands and events to and from plain JSON values."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from rules import games
from rules.commands import Command
from rules.events import Event
from rules.game import Game
from rules.state import FORMAT, Actor, S, State
from rules.upgrades import upgrade
from rules.values import Refusal


def dump(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def check_format(found: object) -> None:
    """Refuse what is in no format that this version knows: its own, or an earlier one."""
    if found not in range(1, FORMAT + 1):
        raise Refusal(
            "unknown_format",
            found=f"“{found}”"[:20] if isinstance(found, str) else str(found)[:20],
            known=FORMAT,
        )


def upgraded(kind: str, stored: Mapping[str, Any], system: str) -> dict[str, Any]:
    """A value that carries its own format number, in today's format."""
    check_format(stored.get("format"))
    return {**upgrade(kind, dict(stored), int(stored["format"]), system), "format": FORMAT}


def load_state(stored: dict[str, Any]) -> State[Any]:
    stored = upgraded("state", stored, stored.get("system", ""))
    sheet = games.get(stored["system"]).sheet
    return msgspec.convert(stored, State[sheet])  # type: ignore[valid-type]


def dump_actor(actor: Actor[Any]) -> dict[str, Any]:
    """An actor to be stored alone, with the format number that a state would carry."""
    return {"format": FORMAT, **dump(actor)}


def load_actor(game: Game[S], stored: dict[str, Any]) -> Actor[S]:
    sheet = game.sheet
    try:
        return msgspec.convert(upgraded("actor", stored, game.key), Actor[sheet])  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        raise Refusal("bad_sheet", cause=str(error)) from None


def load_command(stored: dict[str, Any], format: int = FORMAT, system: str = "") -> Command:
    """A command carries no number: for one stored by an earlier version, give its `format`."""
    command: Command = msgspec.convert(upgrade("command", stored, format, system), Command)
    return command


def load_events(
    stored: Iterable[dict[str, Any]], format: int = FORMAT, system: str = ""
) -> tuple[Event, ...]:
    """Events carry no number: for those stored by an earlier version, give their `format`."""
    return msgspec.convert(upgrade("event", stored, format, system), tuple[Event, ...])
