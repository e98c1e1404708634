"""A Celtic Yarn: look for a win, and leave none."""

from typing import TYPE_CHECKING

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import CORNERS_ALIKE
from knotdice.bots.sight import GLANCE, OWN_TURN, REPLY, SOME_MOVES
from knotdice.engine.moves import Reroll
from knotdice.games.yarn.rules import Yarn, YarnPhase, YarnState

if TYPE_CHECKING:
    from knotdice.bots.deep.model import Model


class YarnEvaluator(Evaluator[YarnState]):
    """An evaluator that counts only wins, since one push changes the tangle too much for looks to matter."""

    game: Yarn
    turns = 3
    work = 2500
    rolls = CORNERS_ALIKE
    sights = (GLANCE, SOME_MOVES, OWN_TURN, REPLY)
    foresights = (0, 85, 150, 207, 250, 274, 287, 294)

    def model(self, state: YarnState) -> "Model[YarnState] | None":
        from knotdice.games.yarn.model import YarnModel
        from knotdice.games.yarn.setting_up import SetUpModel

        if state.loose and isinstance(self.game.moves(state, state.turn)[0], Reroll):
            return None
        if state.loose[1:]:  # Its values are from samples, and too rough to show.
            return None if self.plain else SetUpModel(self.game, state, self.luck)
        return YarnModel(self.game, not self.plain)

    def between_turns(self, state: YarnState) -> bool:
        # In the advanced game the shared die is handed on ready to push, and only one hand holds a die.
        if state.phase is YarnPhase.PUSH:
            return not all(state.hands)
        return state.phase is not YarnPhase.STEP_UP

    def verdict(self, state: YarnState) -> int | None:
        return 0 if state.loose else super().verdict(state)

    def estimate(self, state: YarnState) -> int:
        return 0
