"""What a hint says and shows, a step at a time."""

from typing import NamedTuple

from knotdice.core.build import Position
from knotdice.core.solid import Rim
from knotdice.puzzles.moves import Move
from knotdice.solver.shift import Lane


class Pointing(NamedTuple):
    text: str
    focus: tuple[Position, ...] = ()
    because: tuple[Position, ...] = ()  # The dice that the reason rests on.
    sides: tuple[tuple[Rim, bool], ...] = ()  # Each with whether it must be open.
    is_numbered: bool = False  # The dice of `because` are followed in that order.
    lane: Lane | None = None


class Hint(NamedTuple):
    steps: tuple[Pointing, ...]  # The moves are made on coming to the last.
    moves: tuple[Move, ...] = ()
