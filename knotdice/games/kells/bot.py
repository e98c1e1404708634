"""Kells: the chance of a win first, and then the score."""

from typing import TYPE_CHECKING

from knotdice.bots.values import WIN
from knotdice.core.board import Extent
from knotdice.engine.game import Outcome
from knotdice.engine.moves import Move
from knotdice.games.illumination.bot import IlluminationEvaluator
from knotdice.games.illumination.features import CERTAIN
from knotdice.games.illumination.rules import ADVANCED, IlluminationState
from knotdice.games.kells.reach import in_reach
from knotdice.games.kells.rules import Kells

if TYPE_CHECKING:
    from knotdice.games.kells.model import KellsModel

_WIN, _POINT = WIN * 4 // 5, WIN // 400


class KellsEvaluator(IlluminationEvaluator):
    """The evaluator of Kells."""

    game: Kells
    turns = 3
    work = 5000
    width = 3

    def model(self, state: IlluminationState) -> "KellsModel | None":
        from knotdice.games.kells.model import LONGEST, KellsModel, learned

        board = state.page.board
        if board and Extent.of(board).longest > LONGEST:
            return None
        course = "kells-advanced" if self.game.has(ADVANCED) else "kells"
        return KellsModel(learned(course), not self.plain)

    def is_lost(self, state: IlluminationState, best: Move) -> bool:
        return not in_reach(self.game, state)

    def result(self, outcome: Outcome) -> int:
        if not outcome.winners:
            return 0
        return WIN if self.plain else _WIN + _POINT * outcome.scores[0]

    def estimate(self, state: IlluminationState) -> int:
        board, discards = state.page.board, len(state.box)
        best_score = self.game.dice_count - discards - (Extent.of(board).longest if board else 0)
        at_stake = WIN if self.plain else _WIN + _POINT * best_score
        return at_stake * self._forecast(state, discards)[1] // CERTAIN
