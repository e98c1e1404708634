"""Knot the Whole Story has no winner, so a computer teller only keeps the tale going."""

from knotdice.bots.judges.judge import Judge
from knotdice.rules.moves import Move, Place
from knotdice.rules.story import Tale


class StoryJudge(Judge[Tale]):
    cooperative = True

    def options(self, state: Tale, mover: int) -> list[Move]:
        moves = self.game.moves(state, mover)
        # With nothing to place that needs no agreement, the last move on offer rolls the whole hand.
        return [move for move in moves if type(move) is Place] or moves[-1:]

    def estimate(self, state: Tale) -> int:
        return -abs(len(state.page.board.open_ends) - 2)
