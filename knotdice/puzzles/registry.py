"""Every kind of puzzle, in the book's order. This is the only way in to them from outside."""

from typing import Any

from knotdice.puzzles.grades import Difficulty
from knotdice.puzzles.kinds import fill, mend, shift, turn, wrap
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.solution import Solution
from knotdice.puzzles.spec import PuzzleSpec

_FOLDERS = (turn, fill, shift, wrap, mend)
KINDS: dict[str, PuzzleSpec[Any]] = {folder.SPEC.id: folder.SPEC for folder in _FOLDERS}


def spec_of(puzzle: Puzzle) -> PuzzleSpec[Any]:
    return KINDS[puzzle.kind]


def solve(puzzle: Puzzle, most: int = 100) -> Solution:
    return spec_of(puzzle).solve(puzzle, most)


def rate(puzzle: Puzzle) -> Difficulty | None:
    return spec_of(puzzle).rate(puzzle)
