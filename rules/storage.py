"""States, commands and events to and from plain JSON values."""

from collections.abc import Iterable
from typing import Any

import msgspec

from rules import games
from rules.commands import Command
from rules.events import Event
from rules.game import Game
from rules.state import FORMAT, Actor, S, State
from rules.values import Refusal


def dump(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def check_format(found: object) -> None:
    if found != FORMAT:
        raise Refusal(
            "unknown_format",
            found=f"“{found}”"[:20] if isinstance(found, str) else str(found)[:20],
            known=FORMAT,
        )


def load_state(stored: dict[str, Any]) -> State[Any]:
    check_format(stored.get("format"))
    sheet = games.get(stored["system"]).sheet
    return msgspec.convert(stored, State[sheet])  # type: ignore[valid-type]


def dump_actor(actor: Actor[Any]) -> dict[str, Any]:
    """An actor stored alone carries the format version that a state would."""
    return {"format": FORMAT, **dump(actor)}


def load_actor(game: Game[S], stored: dict[str, Any]) -> Actor[S]:
    check_format(stored.get("format"))
    sheet = game.sheet
    try:
        return msgspec.convert(stored, Actor[sheet])  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        raise Refusal("bad_sheet", cause=str(error)) from None


def load_command(stored: dict[str, Any]) -> Command:
    command: Command = msgspec.convert(stored, Command)
    return command


def load_events(stored: Iterable[dict[str, Any]]) -> tuple[Event, ...]:
    return msgspec.convert(stored, tuple[Event, ...])
