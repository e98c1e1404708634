"""A fill's answers."""

from dataclasses import replace

from knotdice.core.board import Board
from knotdice.core.faces import OPEN_BITS, turns_of
from knotdice.puzzles.kinds.fill.rules import FillPuzzle
from knotdice.puzzles.logic.puzzle import count_answers
from knotdice.puzzles.puzzle import laid_flat, top_faces
from knotdice.puzzles.solution import Solution
from knotdice.solver.flat import kind_of


def solve(puzzle: FillPuzzle, most: int) -> Solution:
    solution = count_answers(puzzle, most)
    if not (solution.dice and puzzle.hand):
        return solution
    return replace(solution, dice=laid_flat(_from_the_hand(puzzle, top_faces(solution.dice))))


def _from_the_hand(puzzle: FillPuzzle, design: Board) -> Board:
    """The solver takes the two corners as one face, but the hand has so many of each."""
    hand, glyphs = list(puzzle.loose_faces), dict(design)
    for cell in (at.column for at in puzzle.places if at in puzzle.gaps):
        die = hand.pop([*map(kind_of, hand)].index(kind_of(design[cell])))
        glyphs[cell] = next(each for each in turns_of(die) if OPEN_BITS[each] == OPEN_BITS[design[cell]])
    return Board(glyphs)
