"""Where faces come from. Every die is asked for by purpose and subject."""

import random
import secrets
from collections import deque
from collections.abc import Iterable, Mapping
from typing import Protocol

from rules.dice.notation import DiceError


class Source(Protocol):
    def face(self, sides: int, purpose: str, subject: str) -> int: ...


class SystemDice:
    """The operating system's randomness, for real play."""

    def face(self, sides: int, purpose: str, subject: str) -> int:
        return secrets.randbelow(sides) + 1


class Seeded:
    """Repeatable dice, for simulations."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def face(self, sides: int, purpose: str, subject: str) -> int:
        return self._random.randrange(sides) + 1


class Scripted:
    """Faces given in advance: one list, or lists keyed `purpose` or `purpose:subject`.

    A die that the script does not cover comes from `otherwise`, or is an error.
    """

    def __init__(
        self, faces: Iterable[int] | Mapping[str, Iterable[int]], otherwise: Source | None = None
    ) -> None:
        script = faces if isinstance(faces, Mapping) else {"": faces}
        self._queues = {key: deque(queue) for key, queue in script.items()}
        self._otherwise = otherwise

    def face(self, sides: int, purpose: str, subject: str) -> int:
        for key in (f"{purpose}:{subject}", purpose, ""):
            if queue := self._queues.get(key):
                face = queue.popleft()
                if not 1 <= face <= sides:
                    raise DiceError("script_face", face=face, sides=sides, purpose=purpose)
                return face
        if self._otherwise is None:
            raise DiceError("script_ran_out", sides=sides, purpose=purpose)
        return self._otherwise.face(sides, purpose, subject)

    @property
    def unused(self) -> dict[str, list[int]]:
        return {key: list(queue) for key, queue in self._queues.items() if queue}
