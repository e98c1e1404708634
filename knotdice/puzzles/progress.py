"""What a player has done in one puzzle."""

from dataclasses import dataclass, replace
from enum import StrEnum

from knotdice.engine.moves import Move
from knotdice.puzzles.puzzle import Dice, Puzzle


class Star(StrEnum):
    """A thing for which a puzzle gives a star."""

    SOLVED = "solved"
    UNAIDED = "unaided"
    PAR = "par"


def stars_on_offer(puzzle: Puzzle) -> list[Star]:
    return [star for star in Star if puzzle.has_par or star is not Star.PAR]


class HintUse(StrEnum):
    """The most that hints have given away in an attempt."""

    NONE = "none"
    BEFORE_RESTART = "before-restart"  # A reason, which counts again if the restart is undone.
    REASON = "reason"
    MOVE = "move"


@dataclass(frozen=True)
class PuzzleProgress:
    """The moves, hints and time of the latest attempt, with the stars and the knot from any."""

    puzzle: Puzzle
    moves: tuple[Move, ...] = ()
    hints: HintUse = HintUse.NONE
    stars: frozenset[Star] = frozenset()
    knot: Dice | None = None
    seconds: int | None = 0  # None for an attempt from a file of version 1, which was not timed.

    def with_stars_of(self, other: "PuzzleProgress | None") -> "PuzzleProgress":
        """The other may be from another copy of the program."""
        return replace(self, stars=self.stars | other.stars, knot=self.knot or other.knot) if other else self
