"""Making shifts, by pushing a design out of place."""

from dataclasses import replace
from itertools import product

from knotdice.core.board import Board, Extent
from knotdice.core.faces import GLYPHS, OPEN_BITS, turns_of
from knotdice.core.messages import msg_in
from knotdice.puzzles.kinds.shift.rules import ShiftPuzzle
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.making.designs import DesignMaker
from knotdice.puzzles.making.outlines import PuzzleOutline
from knotdice.puzzles.puzzle import BuiltKnot, laid_flat
from knotdice.puzzles.words import as_saved
from knotdice.solver.shift import lanes, shortest_route

SQUARE, OBLONG = msg_in("an outline", "Tile"), msg_in("an outline", "Panel")
_RECTANGLES = {  # By grade.
    1: ((3, 2), (3, 3), (4, 3)),
    2: ((3, 3), (4, 3), (4, 4)),
    3: ((4, 3), (4, 4), (5, 3), (5, 4)),
    4: ((4, 3), (4, 4), (5, 4), (5, 5)),
    5: ((4, 4), (5, 4), (5, 5)),
}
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


def make(grade: int, chance: SeededRandom) -> ShiftPuzzle | None:
    width, height = chance.pick(_RECTANGLES[grade])
    cells = tuple((x, y) for y in range(height) for x in range(width))
    corners = product((0, width - 1), (0, height - 1)) if chance.share() < 0.5 else ()
    design = DesignMaker(PuzzleOutline("", cells, frozenset(corners)), chance).handsome(2)
    title = as_saved(SQUARE if width == height else OBLONG, (width, height))
    puzzle = pushed_about(design, grade, chance)
    return replace(puzzle, grade=grade, title=title) if puzzle else None


def suits(knot: BuiltKnot) -> bool:
    if knot.design is None:
        return False
    extent = Extent.of(knot.design)
    return len(knot.design) == extent.width * extent.height


def from_build(knot: BuiltKnot, chance: SeededRandom) -> ShiftPuzzle | None:
    assert knot.design
    pars = (par for par in range(_PAR_FROM_A_BUILD, 0, -1) for _ in range(_TRIES))
    return next(filter(None, (pushed_about(knot.design, par, chance) for par in pars)), None)
