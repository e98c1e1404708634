"""The moves that several kinds of puzzle share."""

from dataclasses import dataclass

from knotdice.core.build import Position
from knotdice.core.cube import Die
from knotdice.engine.moves import Move


@dataclass(frozen=True, slots=True)
class SetDie(Move):
    """A move that sets a die down, or turns it where it is. Any other there goes to where this one was."""

    verb = "put"
    at: Position
    number: int
    orientation: int

    @classmethod
    def of(cls, at: Position, die: Die) -> "SetDie":
        return cls(at, die.number, die.orientation)

    @property
    def die(self) -> Die:
        return Die(self.number, self.orientation)


@dataclass(frozen=True, slots=True)
class PinDie(Move):
    """A move that pins a die, or unpins it."""

    verb = "pin"
    at: Position


@dataclass(frozen=True, slots=True)
class Restart(Move):
    """A move, so that a restart can be undone."""

    verb = "restart"
