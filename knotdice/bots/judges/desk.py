"""What the judges of Kells, the Book and the Abbey share."""

from collections.abc import Hashable

from knotdice.bots.judges.judge import Judge, distinct
from knotdice.bots.luck import CORNERS_ALIKE
from knotdice.core.faces import OPEN_SIDES
from knotdice.rules.illumination import Desk, Illumination
from knotdice.rules.moves import Move, Place


class DeskJudge(Judge[Desk]):
    game: Illumination
    cooperative = True
    rolls = CORNERS_ALIKE

    def options(self, state: Desk, mover: int) -> list[Move]:
        def likeness(move: Move) -> Hashable:
            return (move.cell, OPEN_SIDES[move.glyph]) if isinstance(move, Place) else move

        return distinct(self.game.moves(state, mover), likeness)

    def between_turns(self, state: Desk) -> bool:
        return not state.has_rolled

    def estimate(self, state: Desk) -> int:
        return len(state.page.board) - len(state.page.board.open_ends)
