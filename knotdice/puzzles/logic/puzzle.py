"""A puzzle in which each die has options, and sides that meet must agree."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from knotdice.core.board import Cell
from knotdice.core.build import Position
from knotdice.core.cube import Orientation, shown
from knotdice.core.faces import GLYPHS, OPEN_BITS, Glyph, turns_of
from knotdice.core.messages import msg
from knotdice.puzzles.puzzle import Dice, Puzzle, laid_flat, top_faces
from knotdice.puzzles.solution import Solution
from knotdice.solver.flat import designs, flat_problem
from knotdice.solver.problem import Problem
from knotdice.solver.search import GaveUpError


@dataclass(frozen=True)
class LogicPuzzle(Puzzle):
    """A puzzle that is a `Problem` to the solver. As it stands, it suits dice that lie flat."""

    def problem(self) -> Problem | None:
        """Its dice are in the order of the places. None if it plainly has no answer."""
        return flat_problem(self._flat_choices(), self.loops, self._every_face())

    def answers(self, like: Dice | None = None) -> Iterator[Dice]:
        """The first keeps much of `like`. May raise GaveUpError."""
        found = designs(self._flat_choices(), self.loops, hand=self._every_face(), like=top_faces(like or {}))
        return map(laid_flat, found)

    def option_of(self, orientation: Orientation) -> int:
        """How a die lies, as the problem has it."""
        return orientation if self.is_solid else OPEN_BITS[shown(orientation)]

    def with_free(self, at: Position) -> Self:
        """The same, with one more die left to the player."""
        return replace(self, fixed=self.fixed - {at})

    def _every_face(self) -> list[Glyph] | None:
        """Those that an answer must use, if they are counted."""
        return None

    def _flat_choices(self) -> dict[Cell, Collection[Glyph]]:
        def choices(at: Position) -> Collection[Glyph]:
            if at in self.gaps:
                return GLYPHS
            glyph = shown(self.dice[at])
            return glyph if at in self.fixed else turns_of(glyph)

        return {at.column: choices(at) for at in self.places}


def count_answers(puzzle: LogicPuzzle, most: int) -> Solution:
    count, first = 0, None
    try:
        for answer in islice(puzzle.answers(), most):
            count, first = count + 1, first or answer
    except GaveUpError as error:
        if not count:
            raise
        # For translators: the problem is a whole error message, on which limit the solver reached.
        found = msg(
            "{problem}; it had found {number}, which --most {number} gives",
            problem=error.message,
            number=count,
        )
        raise GaveUpError(found) from None
    return Solution(puzzle, count, first)
