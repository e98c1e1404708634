"""A puzzle's answers, from the exact solver."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from knotdice.core.board import Board, Cell
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, Orientation, shown
from knotdice.core.faces import GLYPHS, OPEN_BITS, Glyph, turns_of
from knotdice.puzzles.files import written_dice
from knotdice.puzzles.puzzle import Dice, Kind, Puzzle, laid_flat, top_faces
from knotdice.solver.flat import designs, flat_problem, kind_of
from knotdice.solver.problem import Problem
from knotdice.solver.search import GaveUpError
from knotdice.solver.shift import Shove, shortest_route
from knotdice.solver.solids import solid_problem, wrappings


def _flat_choices(puzzle: Puzzle) -> dict[Cell, Collection[Glyph]]:
    def choices(at: Position) -> Collection[Glyph]:
        if at in puzzle.holes:
            return GLYPHS
        glyph = shown(puzzle.dice[at])
        return glyph if at in puzzle.fixed else turns_of(glyph)

    return {at.column: choices(at) for at in puzzle.places}


def _solid_choices(puzzle: Puzzle) -> dict[Position, Collection[Orientation]]:
    return {at: [puzzle.dice[at]] if at in puzzle.fixed else ORIENTATIONS for at in puzzle.places}


def _every_face(puzzle: Puzzle) -> list[Glyph] | None:
    return None if puzzle.hand is None else [*map(shown, puzzle.dice.values()), *puzzle.hand]


def problem_of(puzzle: Puzzle) -> Problem | None:
    """Of any kind but a shift. Its dice are in the order of the places. None if it plainly has no answer."""
    if puzzle.kind is Kind.WRAP:
        return solid_problem(_solid_choices(puzzle), puzzle.loops)
    return flat_problem(_flat_choices(puzzle), puzzle.loops, _every_face(puzzle))


def _from_the_hand(puzzle: Puzzle, design: Board) -> Board:
    """The solver takes the two corners as one face, but the hand has so many of each."""
    hand, glyphs = list(puzzle.hand or ""), dict(design)
    for cell in (at.column for at in puzzle.places if at in puzzle.holes and hand):
        die = hand.pop([*map(kind_of, hand)].index(kind_of(design[cell])))
        glyphs[cell] = next(each for each in turns_of(die) if OPEN_BITS[each] == OPEN_BITS[design[cell]])
    return Board(glyphs)


def answers_to(puzzle: Puzzle, like: Dice | None = None) -> Iterator[Dice]:
    """Of any kind but a shift. The first keeps much of `like`. May raise GaveUpError."""
    if puzzle.kind is Kind.WRAP:
        return wrappings(_solid_choices(puzzle), puzzle.loops, like=like)
    found = designs(_flat_choices(puzzle), puzzle.loops, hand=_every_face(puzzle), like=top_faces(like or {}))
    return map(laid_flat, found)


class Solution(NamedTuple):
    answers: int  # For a shift, 1 if it can be solved.
    dice: Dice | None
    pushes: list[Shove] | None = None


def solve(puzzle: Puzzle, most: int = 100) -> Solution:
    if puzzle.kind is Kind.SHIFT:
        route = shortest_route(top_faces(puzzle.dice), puzzle.spare, puzzle.loops)
        return Solution(1, laid_flat(route.design), route.pushes) if route else Solution(0, None)
    count, first = 0, None
    try:
        for answer in islice(answers_to(puzzle), most):
            count, first = count + 1, first or answer
    except GaveUpError as error:
        raise GaveUpError(
            f"{error}; it had found {count}, which --most {count} gives" if count else error
        ) from None
    if first and puzzle.hand:
        first = laid_flat(_from_the_hand(puzzle, top_faces(first)))
    return Solution(count, first)


def report(puzzle: Puzzle, solution: Solution) -> dict[str, object]:
    """The fields of `knotdice solve --json`."""
    answers, dice, pushes = solution
    written = None if dice is None else written_dice(puzzle, dice)
    if puzzle.kind is not Kind.SHIFT:
        return {"solutions": answers, "solution": written}
    if pushes is None:
        return {"par": None, "pushes": None, "solution": None}
    listed = [{"from": side.name, "line": line, "die": glyph} for (side, line), glyph in pushes]
    return {"par": len(pushes), "pushes": listed, "solution": written}


def report_lines(puzzle: Puzzle, solution: Solution, most: int) -> list[str]:
    """The same for people, who count rows from 1."""
    answers, dice, pushes = solution
    if puzzle.kind is not Kind.SHIFT:
        lines = [f"solutions: {answers}" + (" or more" if answers == most else "")]
    elif pushes is None:
        lines = ["par: none, since these dice make no such design"]
    else:
        ends = (
            "column {} from the top",
            "row {} from the right",
            "column {} from the bottom",
            "row {} from the left",
        )
        lines = [f"par: {len(pushes)}"]
        lines += [f"push {glyph} into {ends[side].format(line + 1)}" for (side, line), glyph in pushes]
    for row in written_dice(puzzle, dice) if dice else ():
        lines.append(
            row
            if isinstance(row, str)
            else "x {x}, z {z}, level {level}: orientation {orientation}".format(**row)
        )
    return lines
