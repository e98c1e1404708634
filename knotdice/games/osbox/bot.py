"""Osbox: take the lead, and then fill the grid."""

from typing import TYPE_CHECKING

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import played
from knotdice.bots.sight import FEW_TURNS, FULL, SOME_MOVES
from knotdice.core.board import beside
from knotdice.core.faces import OPEN_BITS, SIDES, TURNS, Face, Side
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push, lane
from knotdice.games.osbox.rules import Osbox, OsboxState, scoring_knots

if TYPE_CHECKING:
    from knotdice.bots.deep.model import Model

_SAFE_LEAD = 12
_GLYPH_WITH = {bits: glyph for glyph, bits in OPEN_BITS.items()}


class OsboxEvaluator(Evaluator[OsboxState]):
    """An evaluator of the lead, and of how safe it is."""

    game: Osbox
    turns = 3
    work = 2000
    unit = 1000
    level = 0.5
    # One that only sees the reply neither gives a knot nor gets one, so its games seldom end.
    sights = (SOME_MOVES, FEW_TURNS, FULL)
    foresights = (0, 21, 40, 58, 73, 85, 95, 200)

    def model(self, state: OsboxState) -> "Model[OsboxState]":
        from knotdice.games.osbox.model import OsboxModel

        return OsboxModel(self.game, not self.plain)

    def options(self, state: OsboxState, mover: int) -> list[Move]:
        sharp = TURNS[Face.SHARP]  # It plays just as the rounded corner does.
        moves = self.game.moves(state, mover)
        return [move for move in moves if isinstance(move, Push) and move.glyph not in sharp]

    def promise(self, state: OsboxState, move: Move) -> int:
        """Threats count most, and then small, tidy designs, from which threats grow."""
        after = played(self.game, state, self.seat, move)
        grid, board = after.grid, after.grid.board
        ways_in = ((side, line) for side in self.game.sides(self.seat) for line in range(grid.size))
        threats = sum(_could_close_a_knot(after, *way) for way in ways_in if not grid.is_full(*way))
        joined = sum(len(design) - 1 for design in board.designs)
        inward = sum(grid.holds(beside(*end)) for end in board.open_ends)
        return 20 * threats + 3 * joined - inward - 2 * (len(board.open_ends) - inward + len(board.clashes))

    def verdict(self, state: OsboxState) -> int | None:
        return self.estimate(state) if self.plain and state.ended else super().verdict(state)

    def estimate(self, state: OsboxState) -> int:
        lead = state.scores[self.seat] - state.scores[1 - self.seat]
        if self.plain:
            return self.unit * lead
        filled = len(state.grid.slots) - state.grid.slots.count(None)
        # A lead is safer as the grid fills. Beyond a safe lead, ending the game is worth more than a knot.
        return 1000 * min(lead, _SAFE_LEAD) + 10 * min(lead, 1000) + (40 * filled if lead > 0 else 0)


def _could_close_a_knot(state: OsboxState, side: Side, line: int) -> bool:
    """Tries only the face that joins every path that would lead to it."""
    board = state.grid.pushed(Push(side, line, "┼"), state.pool[-1])[0].board
    entry = lane(state.grid.size, side, line)[0]
    paths = sum(1 << each for each in SIDES if board.is_joined(entry, each))
    return bool(scoring_knots(board.with_die(entry, _GLYPH_WITH[paths]) if paths else board))
