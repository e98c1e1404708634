"""Knot the Whole Story has no winner, so a computer teller only keeps the tale going."""

from knotdice.bots.evaluator import Evaluator
from knotdice.engine.moves import Move, Place
from knotdice.games.story.rules import StoryState


class StoryEvaluator(Evaluator[StoryState]):
    """An evaluator that only keeps the tale going."""

    cooperative = True

    def options(self, state: StoryState, mover: int) -> list[Move]:
        moves = self.game.moves(state, mover)
        # With nothing to place that needs no agreement, the last move on offer rolls the whole hand.
        return [move for move in moves if type(move) is Place] or moves[-1:]

    def estimate(self, state: StoryState) -> int:
        return -abs(len(state.page.board.open_ends) - 2)
