"""The ways in which a command ends early or warns, each with a message for a person."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class BadInput(ValueError):
    """What the user gave cannot be used. The message names the cause and the fix."""

    def __init__(self, message: str, path: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.path = path  # the keys that lead to the value at fault

    def line(self) -> str:
        return f"{'.'.join(self.path)}: {self}" if self.path else str(self)

    def reworded(self, message: str, path: tuple[str, ...] = ()) -> "BadInput":
        """Make the same kind of refusal with another message, which gives more of its context."""
        return type(self)(message, path)


class NoGame(BadInput):
    """Values that are well written but make no game. A sweep leaves such a point out."""


class PastLimit(BadInput):
    """Work that a limit refuses. Raising `limit` to `amount` would let it pass."""

    def __init__(self, message: str, path: tuple[str, ...] = (), limit: str = "", amount: int = 0) -> None:
        super().__init__(message, path)
        self.limit = limit
        self.amount = amount

    def reworded(self, message: str, path: tuple[str, ...] = ()) -> "PastLimit":
        return PastLimit(message, path, self.limit, self.amount)


class Disagreement(Exception):
    """One of our own results fails its check."""


class InputWarning(UserWarning):
    """What the user gave was used, but may not be what they meant."""


class Doubt(NamedTuple):
    """A warning that is held back, with the keys that lead to its value."""

    message: str
    path: tuple[str, ...] = ()


_held: ContextVar[list[Doubt] | None] = ContextVar("held", default=None)


def warn(message: str, path: tuple[str, ...] = ()) -> None:
    """Say how the input was read, and how to write the other reading. At the terminal it is one line."""
    held = _held.get()
    if held is None:
        warnings.warn(message, InputWarning, stacklevel=2)
    else:
        held.append(Doubt(message, path))


@contextmanager
def held_warnings() -> Iterator[list[Doubt]]:
    """Collect what `warn` is told, to say it again with its keys and line, or not at all."""
    held: list[Doubt] = []
    token = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(token)
