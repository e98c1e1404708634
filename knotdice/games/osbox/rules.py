"""Osbox: push any face into a 4 by 4 grid, and score the knots that close."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.cube import Die, unrolled
from knotdice.core.faces import GLYPHS, OPEN_BITS, SIDES, Glyph, Side
from knotdice.core.messages import Message, msg
from knotdice.core.strands import EndKind, Strand, follow, loops, piece_from
from knotdice.engine.game import Chance, GameInfo, Outcome, Refusal
from knotdice.engine.moves import Move
from knotdice.engine.options import Option
from knotdice.engine.pieces import sole_leader, with_item
from knotdice.engine.pushing import ACROSS, DOWN, Grid, Push
from knotdice.games.duels.rules import AgreeDraw, Duel, DuelState, Resign

ANY_SIDE = Option("any-side", msg("Any side"), msg("Both players may push from all four sides."))
CROSSINGS = Option(
    "crossings", msg("Score crossings"), msg("A knot scores for each crossing, not for each die.")
)
SIZE = 4


class Reason(Enum):
    """A way for the game to end."""

    GRID_FULL = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class OsboxState(DuelState):
    """A position in Osbox."""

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
                if bend and follow(board, piece_from(board, (x, y), side))[1] is EndKind.LOOP:
                    return True
    return False


def cells_of(knots: Iterable[Strand]) -> frozenset[Cell]:
    return frozenset().union(*(knot.cells for knot in knots))


class Osbox(Duel[OsboxState]):
    """The rules of Osbox."""

    info = GameInfo("osbox", "Osbox", (2,), (ANY_SIDE, CROSSINGS))
    move_kinds = (Push, Resign, AgreeDraw)

    def sides(self, seat: int) -> tuple[Side, ...]:
        if self.has(ANY_SIDE):
            return SIDES
        return ACROSS if seat == self.first else DOWN

    def glyphs(self, state: OsboxState) -> tuple[Glyph, ...]:
        return GLYPHS

    def die_to_push(self, state: OsboxState) -> Die:
        return state.pool[-1]

    def knots_closed_by(self, state: OsboxState, push: Push) -> list[Strand]:
        return scoring_knots(state.grid.pushed(push, self.die_to_push(state))[0].board)

    def _explain(self, state: OsboxState) -> Message:
        return msg("The grid is full, at {most} to {least}.", most=max(state.scores), least=min(state.scores))

    def points_for(self, knots: list[Strand]) -> int:
        return sum(len(knot.pieces) for knot in knots) if self.has(CROSSINGS) else len(cells_of(knots))

    def entry_refusal(self, state: OsboxState, side: Side, line: int) -> Refusal | None:
        refusal = super().entry_refusal(state, side, line)
        if refusal is None and state.grid.is_full(side, line):
            if side in ACROSS:
                return Refusal(msg("That row is full, and no die may fall off."))
            return Refusal(msg("That column is full, and no die may fall off."))
        return refusal

    def start(self, chance: Chance) -> OsboxState:
        return OsboxState(grid=Grid.empty(SIZE), turn=self.first, pool=unrolled(self.dice_count))

    def dice(self, state: OsboxState) -> Iterable[Die]:
        return (*state.grid.placed.values(), *state.pool)

    def progress(self, state: OsboxState) -> object:
        return len(state.pool), state.scores

    def _points(self, state: OsboxState) -> tuple[int, ...]:
        return state.scores

    def _other_moves(self, state: OsboxState, seat: int) -> Iterable[Move]:
        return ()

    def _why_not(self, state: OsboxState, seat: int, move: Move) -> Refusal:
        return Refusal(msg("Push a die into the grid."))

    def _play(self, state: OsboxState, seat: int, move: Move, chance: Chance) -> OsboxState:
        assert isinstance(move, Push)
        grid, _ = state.grid.pushed(move, state.pool[-1])
        pool, scores = state.pool[:-1], state.scores
        if knots := scoring_knots(grid.board):
            leaving = sorted(cells_of(knots))
            pool += tuple(grid.placed[cell] for cell in leaving)
            scores = with_item(scores, seat, scores[seat] + self.points_for(knots))
            grid = grid.changed((cell, None) for cell in leaving)
        ended = Outcome(scores, sole_leader(scores), Reason.GRID_FULL) if all(grid.slots) else None
        return OsboxState(grid=grid, turn=1 - seat, pool=pool, scores=scores, ended=ended)
