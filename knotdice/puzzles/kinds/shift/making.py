"""Making shifts, by pushing a design out of place."""

from dataclasses import replace
from itertools import product

from knotdice.core.board import Board, Extent
from knotdice.core.faces import GLYPHS, OPEN_BITS, turns_of
from knotdice.core.messages import msg_in
from knotdice.puzzles.grades import PuzzleSize
from knotdice.puzzles.kinds.shift.rules import ShiftPuzzle, is_in_a_column
from knotdice.puzzles.kinds.shift.solving import par_for, solve
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.making.designs import DesignMaker
from knotdice.puzzles.making.outlines import PuzzleOutline
from knotdice.puzzles.puzzle import BuiltKnot, laid_flat
from knotdice.puzzles.words import as_saved
from knotdice.solver.shift import lanes, shortest_route

SQUARE, OBLONG = msg_in("an outline", "Tile"), msg_in("an outline", "Panel")
_RECTANGLES = {
    PuzzleSize.USUAL: ((3, 3), (4, 3), (4, 3), (4, 4), (5, 3), (5, 4)),
    PuzzleSize.SMALL: ((3, 3), (4, 3)),
    PuzzleSize.MEDIUM: ((4, 4), (5, 3), (5, 4)),
    PuzzleSize.LARGE: ((5, 5), (6, 4), (6, 5)),
}
_NOVICE_RECTANGLES = ((3, 2), (3, 3), (4, 3))
_ONE_PUSH = 0.3  # The share of those that take a single push.
_PAR_FROM_A_BUILD, _TRIES = 3, 20


def pushed_about(design: Board, par: int, chance: SeededRandom) -> ShiftPuzzle | None:
    """None if these pushes can be undone in fewer, or if the solver would mend them into another design."""
    extent, glyphs, spare = Extent.of(design), dict(design), chance.pick(GLYPHS)
    for lane in chance.shuffled(lanes(extent.width, extent.height))[:par]:
        spare = chance.pick(turns_of(spare))
        for cell in lane.cells(extent.width, extent.height):
            glyphs[cell], spare = spare, glyphs[cell]
    route = shortest_route(Board(glyphs), spare, most=par, positions=10**8)
    assert route
    if len(route.pushes) < par or any(OPEN_BITS[route.design[at]] != OPEN_BITS[design[at]] for at in design):
        return None
    return ShiftPuzzle(laid_flat(Board(glyphs)), spare=spare, par=par)


def _rectangles(grade: int, size: PuzzleSize) -> tuple[tuple[int, int], ...]:
    return _NOVICE_RECTANGLES if grade == 1 and size is PuzzleSize.USUAL else _RECTANGLES[size]


def dice_counts(grade: int, size: PuzzleSize) -> list[int]:
    return [width * height for width, height in _rectangles(grade, size)]


def make(grade: int, size: PuzzleSize, chance: SeededRandom) -> ShiftPuzzle | None:
    is_a_first = grade == 1 and size is PuzzleSize.USUAL
    width, height = chance.pick(_rectangles(grade, size))
    par = 1 if is_a_first and chance.share() < _ONE_PUSH else par_for(grade, width * height)
    cells = tuple((x, y) for y in range(height) for x in range(width))
    corners = product((0, width - 1), (0, height - 1)) if chance.share() < 0.5 else ()
    design = DesignMaker(PuzzleOutline("", cells, frozenset(corners)), chance).handsome(2)
    title = as_saved(SQUARE if width == height else OBLONG, (width, height))
    puzzle = pushed_about(design, par, chance)
    return replace(puzzle, grade=grade, title=title) if puzzle else None


def suits_note(puzzle: ShiftPuzzle) -> bool:
    return puzzle.grade != 3 or len(set(map(is_in_a_column, solve(puzzle).pushes or ()))) > 1


def suits(knot: BuiltKnot) -> bool:
    if knot.design is None:
        return False
    extent = Extent.of(knot.design)
    return len(knot.design) == extent.width * extent.height


def from_build(knot: BuiltKnot, chance: SeededRandom) -> ShiftPuzzle | None:
    assert knot.design
    pars = (par for par in range(_PAR_FROM_A_BUILD, 0, -1) for _ in range(_TRIES))
    return next(filter(None, (pushed_about(knot.design, par, chance) for par in pars)), None)
