"""Where the puzzle screens can ask to go, beyond where any screen can."""

from collections.abc import Sequence
from typing import Protocol

from knotdice.core.messages import Text
from knotdice.puzzles.puzzle import Puzzle
from knotdice.ui.router import Router


class PuzzleRouter(Router, Protocol):
    """A router that can also open a puzzle."""

    def open_puzzle(self, puzzle: Puzzle, doubts: Sequence[Text] = ()) -> None:
        """The doubts are about how its file was read."""
