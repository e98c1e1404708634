"""A mend's fewest moves, which are its par and give its grade."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from knotdice.core.board import Board, Cell, beside
from knotdice.core.build import Position
from knotdice.core.cube import Orientation, shown
from knotdice.core.faces import OPEN_SIDES, Glyph, Side
from knotdice.core.messages import Message, Text, msg
from knotdice.core.notation import to_rows
from knotdice.puzzles.grades import GRADES, Difficulty
from knotdice.puzzles.kinds.mend.rules import MendPuzzle, SpinDie, TipDie, quarter_turns
from knotdice.puzzles.puzzle import Dice, in_reading_order, top_faces
from knotdice.puzzles.solution import Solution
from knotdice.solver.cheapest import PricedDesign, cheapest_designs

PARS = {1: (1, 2), 2: (3, 4), 3: (5, 6), 4: (7, 8), 5: (9, 10, 11)}  # By grade.
_EFFORT_OF_A_MOVE = 10


@cache
def _ways_from(orientation: Orientation) -> Mapping[Glyph, tuple[int, ...]]:
    """A shortest way to bring each glyph on top, as places in `quarter_turns`."""
    ways: dict[Orientation, tuple[int, ...]] = {orientation: ()}
    for each in (reached := [orientation]):
        for number, move in enumerate(quarter_turns(Position(0, 0))):
            if (after := move.of(each)) not in ways:
                ways[after] = (*ways[each], number)
                reached.append(after)
    return {shown(each): way for each, way in reversed(ways.items())}


def moves_to(at: Position, orientation: Orientation, glyph: Glyph) -> list[SpinDie | TipDie]:
    return [quarter_turns(at)[number] for number in _ways_from(orientation)[glyph]]


def points_off(board: Board, cell: Cell) -> bool:
    """The die there has an open side at the rim, so anyone can see that it must change."""
    return any(beside(cell, side) not in board for side in OPEN_SIDES[board[cell]])


def cheapest_knots(dice: Dice, fixed: Collection[Position], loops: int | None) -> Iterator[PricedDesign]:
    """May raise GaveUpError."""
    prices = {
        at.column: {glyph: len(way) for glyph, way in _ways_from(die).items() if not way or at not in fixed}
        for at, die in dice.items()
    }
    return cheapest_designs(prices, loops)


@dataclass(frozen=True)
class MendSolution(Solution):
    """The fewest moves, and how they leave the dice. It has 1 answer if it can be solved."""

    moves: list[SpinDie | TipDie] | None = None

    @property
    def par(self) -> int | None:
        return None if self.moves is None else len(self.moves)

    def report(self) -> dict[str, object]:
        moves = [
            {"x": move.at.x, "z": move.at.z}
            | ({"spin": move.quarters} if isinstance(move, SpinDie) else {"tip": move.side.name})
            for move in self.moves or ()
        ]
        return {"par": self.par, "moves": None if self.moves is None else moves, "solution": self.written}

    def report_lines(self, most: int) -> list[Text]:
        if self.moves is None or self.dice is None:
            return [msg("par: none, since these dice make no such design")]
        par = msg("par: {number}", number=self.par)
        return [par, *map(_described, self.moves), *to_rows(top_faces(self.dice))]


def _described(move: SpinDie | TipDie) -> Message:
    x, z = move.at.column
    if isinstance(move, SpinDie):
        if move.quarters > 0:
            return msg("spin the die at x {x}, z {z} clockwise", x=x, z=z)
        return msg("spin the die at x {x}, z {z} anticlockwise", x=x, z=z)
    return {
        Side.N: msg("tip the die at x {x}, z {z} up", x=x, z=z),
        Side.E: msg("tip the die at x {x}, z {z} to the right", x=x, z=z),
        Side.S: msg("tip the die at x {x}, z {z} down", x=x, z=z),
        Side.W: msg("tip the die at x {x}, z {z} to the left", x=x, z=z),
    }[move.side]


def solve(puzzle: MendPuzzle, most: int = 1) -> MendSolution:
    if not (knot := next(cheapest_knots(puzzle.dice, puzzle.fixed, puzzle.loops), None)):
        return MendSolution(puzzle, 0, None)
    dice = dict(puzzle.dice)
    moves = [move for at in in_reading_order(dice) for move in moves_to(at, dice[at], knot.design[at.column])]
    for move in moves:
        dice[move.at] = move.of(dice[move.at])
    return MendSolution(puzzle, 1, dice, moves)


def rate(puzzle: MendPuzzle) -> Difficulty | None:
    """The grade goes by the par. Within it, tips are harder to see than spins, and so is a second move."""
    if not (moves := solve(puzzle).moves):
        return None
    grade = next((grade for grade, pars in PARS.items() if len(moves) in pars), GRADES[-1])
    tips, seconds = (
        sum(isinstance(move, TipDie) for move in moves),
        len(moves) - len({move.at for move in moves}),
    )
    return Difficulty(grade, _EFFORT_OF_A_MOVE * len(moves) + tips + seconds)
