"""Making mends, by knocking the dice of a design about."""

from itertools import islice

from knotdice.core.board import Board, Cell, Extent, around
from knotdice.core.build import MAX_DICE, Position
from knotdice.core.cube import ORIENTATIONS, shown
from knotdice.core.faces import OPEN_BITS
from knotdice.puzzles.grades import PuzzleSize
from knotdice.puzzles.kinds.mend.rules import MendPuzzle, TipDie, quarter_turns
from knotdice.puzzles.kinds.mend.solving import PARS, cheapest_knots, points_off, solve
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.making.designs import LAST_SYMMETRICAL_GRADE, DesignMaker, blemishes, gives_itself_away
from knotdice.puzzles.making.outlines import PuzzleOutline, outlines_for
from knotdice.puzzles.puzzle import BuiltKnot, Dice, top_faces
from knotdice.solver.cheapest import WIDEST

# Both are by grade.
_DICE = {1: range(8, 15), 2: range(10, 19), 3: range(12, 23), 4: range(16, 27), 5: range(18, 31)}
_INLAND = {1: 0, 2: 1, 3: 3, 4: 4, 5: 6}
_KNOCKS = 12  # The ways of knocking one design about that are tried.
_SPREAD = 2.5  # In cells: how far from one spot the dice that are knocked may stray.
_MORE_BLEMISHES = 1.0  # That the cheapest knot may have, beyond those of the design that was knocked.
_PAR_FROM_A_BUILD, _TRIES = 5, 20


def _knocked(design: Board, moves: int, chance: SeededRandom) -> Dice:
    """Faults that lie together can be mended in several ways, so the player has to choose."""
    dice = {
        Position(*cell): chance.pick([each for each in ORIENTATIONS if shown(each) == glyph])
        for cell, glyph in design.items()
    }
    x, z = chance.pick(list(design))
    for at in sorted(dice, key=lambda at: abs(at.x - x) + abs(at.z - z) + _SPREAD * chance.share()):
        for _ in range(min(moves, 1 + (chance.share() < 0.35))):
            dice[at], moves = chance.pick(quarter_turns(at)).of(dice[at]), moves - 1
    return dice


def _only_cheapest(dice: Dice, par: int) -> Board | None:
    knots = list(islice(cheapest_knots(dice, (), None), 2))
    return knots[0].design if len(knots) == 1 and knots[0].cost == par else None


def _choices(board: Board, knot: Board) -> int:
    """How many dice have to change, with no help from the rim in picking them out."""
    return sum(
        OPEN_BITS[board[cell]] != OPEN_BITS[knot[cell]] and not points_off(board, cell) for cell in board
    )


def _crosses(tops: dict[Cell, int], cell: Cell, sides: int) -> int:
    return sum(
        sides >> side & 1 != tops.get(near, 0) >> (side ^ 2) & 1 for side, near in enumerate(around(cell))
    )


def is_par_blindly(puzzle: MendPuzzle) -> bool:
    """Whether par falls to a player who always makes the move that takes the most crosses away."""
    dice = dict(puzzle.dice)
    for _ in range(puzzle.par or 0):
        tops = {at.column: OPEN_BITS[shown(die)] for at, die in dice.items()}
        changes = {
            move: _crosses(tops, at.column, OPEN_BITS[shown(move.of(dice[at]))])
            - _crosses(tops, at.column, tops[at.column])
            for at in puzzle.places
            for move in quarter_turns(at)
        }
        best = min(changes, key=changes.__getitem__)
        dice[best.at] = best.of(dice[best.at])
    return top_faces(dice).is_complete


def _outlines(grade: int, size: PuzzleSize) -> list[PuzzleOutline]:
    return outlines_for(_DICE[grade], size, _INLAND[grade])


def dice_counts(grade: int, size: PuzzleSize) -> list[int]:
    return [len(each.cells) for each in _outlines(grade, size)]


def make(grade: int, size: PuzzleSize, chance: SeededRandom) -> MendPuzzle | None:
    outline, par = chance.pick(_outlines(grade, size)), chance.pick(PARS[grade])
    design = DesignMaker(outline, chance, grade <= LAST_SYMMETRICAL_GRADE).handsome(4)
    for _ in range(_KNOCKS):
        # Some knocks change nothing on top, or are cheaply mended another way.
        dice = _knocked(design, par + chance.below(grade + 1), chance)
        knot = _only_cheapest(dice, par)
        if (
            knot
            and _choices(top_faces(dice), knot) >= grade - 1
            and blemishes(knot) <= blemishes(design) + _MORE_BLEMISHES
            and not gives_itself_away(knot, grade)
        ):
            puzzle = MendPuzzle(dice, grade=grade, par=par, title=outline.name)
            if grade == 1 or not is_par_blindly(puzzle):
                return puzzle
    return None


def suits_note(puzzle: MendPuzzle) -> bool:
    moves = solve(puzzle).moves or []
    if puzzle.grade == 3:
        return len({move.at for move in moves}) < len(moves)
    return puzzle.grade != 2 or any(isinstance(move, TipDie) for move in moves)


def suits(knot: BuiltKnot) -> bool:
    if knot.design is None:
        return False
    extent = Extent.of(knot.design)
    return len(knot.design) <= MAX_DICE and min(extent.width, extent.height) <= WIDEST


def from_build(knot: BuiltKnot, chance: SeededRandom) -> MendPuzzle | None:
    """The build is the only cheapest knot."""
    assert knot.design
    for par in (par for par in range(_PAR_FROM_A_BUILD, 0, -1) for _ in range(_TRIES)):
        puzzle = MendPuzzle(_knocked(knot.design, par, chance), par=par)
        found = _only_cheapest(puzzle.dice, par)
        if found and all(OPEN_BITS[found[cell]] == OPEN_BITS[knot.design[cell]] for cell in found):
            return puzzle
    return None
