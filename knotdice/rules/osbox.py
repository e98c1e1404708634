"""Osbox: push any face into a 4 by 4 grid, and score the knots that close."""

from collections.abc import Iterable
from dataclasses import dataclass

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.cube import Die, unrolled
from knotdice.core.faces import GLYPHS, OPEN_BITS, SIDES, Glyph, Side
from knotdice.core.strands import Ending, Strand, follow, loops, piece_from
from knotdice.rules.game import Chance, GameInfo, Option, Outcome, Refusal
from knotdice.rules.moves import Move
from knotdice.rules.pieces import sole_leader, with_item
from knotdice.rules.pushing import ACROSS, DOWN, AgreeDraw, Duel, DuelState, Grid, Push, Resign

ANY_SIDE = Option("any-side", "Any side", "Both players may push from all four sides.")
CROSSINGS = Option("crossings", "Score crossings", "A knot scores for each crossing, not for each die.")
SIZE = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Box(DuelState):
    pool: tuple[Die, ...]
    scores: tuple[int, ...] = (0, 0)


def scoring_knots(board: Board) -> list[Strand]:
    """The loops that span more than one row and more than one column."""
    if not _has_bent_loop(board):
        return []
    extents = ((loop, Extent.of(loop.cells)) for loop in loops(board))
    return [loop for loop, extent in extents if min(extent.width, extent.height) > 1]


def _has_bent_loop(board: Board) -> bool:
    """A quick first test. A loop that spans rows and columns bends between two joins somewhere."""
    bits = {cell: OPEN_BITS[glyph] for cell, glyph in board.glyphs.items()}
    north, east, south, west = (1 << side for side in SIDES)
    for (x, y), own in bits.items():
        up = own & north and bits.get((x, y - 1), 0) & south
        down = own & south and bits.get((x, y + 1), 0) & north
        if up or down:
            right = own & east and bits.get((x + 1, y), 0) & west
            left = own & west and bits.get((x - 1, y), 0) & east
            bends = (up and right, right and down, down and left, left and up)
            for side, bend in zip(SIDES, bends, strict=True):
                if bend and follow(board, piece_from(board, (x, y), side))[1] is Ending.LOOP:
                    return True
    return False


def cells_of(knots: Iterable[Strand]) -> frozenset[Cell]:
    return frozenset().union(*(knot.cells for knot in knots))


class Osbox(Duel[Box]):
    info = GameInfo("osbox", "Osbox", (2,), (ANY_SIDE, CROSSINGS))
    move_kinds = (Push, Resign, AgreeDraw)

    def sides(self, seat: int) -> tuple[Side, ...]:
        if ANY_SIDE.name in self.options:
            return SIDES
        return ACROSS if seat == self.first else DOWN

    def glyphs(self, state: Box) -> tuple[Glyph, ...]:
        return GLYPHS

    def points_for(self, knots: list[Strand]) -> int:
        return (
            sum(len(knot.pieces) for knot in knots)
            if CROSSINGS.name in self.options
            else len(cells_of(knots))
        )

    def entry_refusal(self, state: Box, side: Side, line: int) -> Refusal | None:
        refusal = super().entry_refusal(state, side, line)
        if refusal is None and state.grid.is_full(side, line):
            return Refusal(f"That {'row' if side in ACROSS else 'column'} is full, and no die may fall off.")
        return refusal

    def start(self, chance: Chance) -> Box:
        return Box(grid=Grid.empty(SIZE), turn=self.first, pool=unrolled(self.dice_count))

    def dice(self, state: Box) -> Iterable[Die]:
        return (*state.grid.placed.values(), *state.pool)

    def _points(self, state: Box) -> tuple[int, ...]:
        return state.scores

    def _other_moves(self, state: Box, seat: int) -> Iterable[Move]:
        return ()

    def _why_not(self, state: Box, seat: int, move: Move) -> Refusal:
        return Refusal("Push a die into the grid.")

    def _play(self, state: Box, seat: int, move: Move, chance: Chance) -> Box:
        assert isinstance(move, Push)
        grid, _ = state.grid.pushed(move, state.pool[-1])
        pool, scores = state.pool[:-1], state.scores
        if knots := scoring_knots(grid.board):
            leaving = sorted(cells_of(knots))
            pool += tuple(grid.placed[cell] for cell in leaving)
            scores = with_item(scores, seat, scores[seat] + self.points_for(knots))
            grid = grid.changed((cell, None) for cell in leaving)
        ended = None
        if all(grid.slots):
            ended = Outcome(
                scores, sole_leader(scores), f"The grid is full, at {max(scores)} to {min(scores)}."
            )
        return Box(grid=grid, turn=1 - seat, pool=pool, scores=scores, ended=ended)
