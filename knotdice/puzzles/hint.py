"""What a hint says and shows, a step at a time: where to look, why it is forced, and only then the move."""

from typing import NamedTuple

from knotdice.core.build import Position
from knotdice.core.messages import Text
from knotdice.core.solid import Rim
from knotdice.engine.moves import Move
from knotdice.puzzles.puzzle import Dice


class HintStep(NamedTuple):
    """One thing that a hint says, and what is marked meanwhile."""

    text: Text
    focus: tuple[Position, ...] = ()
    because: tuple[Position, ...] = ()  # The dice that the reason rests on.
    sides: tuple[tuple[Rim, bool], ...] = ()  # Each with whether it must be open.
    is_numbered: bool = False  # The dice of `because` are followed in that order.
    move: Move | None = None  # For a tool to mark. It gives the move away, as the last step does.


class PuzzleHint(NamedTuple):
    """A run of steps, and the moves that are made on coming to the last."""

    steps: tuple[HintStep, ...]
    moves: tuple[Move, ...] = ()
    goal: Dice | None = None  # The knot that it leads to, for a kind that shows one.
