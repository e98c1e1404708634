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


@dataclass(frozen=True)
class PuzzleProgress:
    """The moves and hints of the latest attempt, with the stars and the knot from any."""

    puzzle: Puzzle
    moves: tuple[Move, ...] = ()
    hinted: bool = False
    stars: frozenset[Star] = frozenset()
    knot: Dice | None = None

    def with_stars_of(self, other: "PuzzleProgress | None") -> "PuzzleProgress":
        """The other may be from another copy of the program."""
        return replace(self, stars=self.stars | other.stars, knot=self.knot or other.knot) if other else self
