"""Kells: the chance of a win first, and then the score."""

from knotdice.bots.judge import WIN
from knotdice.core.board import Extent
from knotdice.engine.game import Outcome
from knotdice.games.illumination.bot import IlluminationJudge
from knotdice.games.illumination.features import (
    CERTAIN,
)
from knotdice.games.illumination.rules import IlluminationState

_WIN, _POINT = WIN * 4 // 5, WIN // 400


class KellsJudge(IlluminationJudge):
    turns = 3
    work = 5000
    width = 3

    def result(self, outcome: Outcome) -> int:
        return _WIN + _POINT * outcome.scores[0] if outcome.winners else 0

    def estimate(self, state: IlluminationState) -> int:
        board, discards = state.page.board, len(state.box)
        best_score = self.game.dice_count - discards - (Extent.of(board).longest if board else 0)
        return (_WIN + _POINT * best_score) * self._forecast(state, discards)[1] // CERTAIN
