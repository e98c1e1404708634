"""A Celtic Yarn: look for a win, and leave none."""

from knotdice.bots.judge import Judge
from knotdice.bots.luck import CORNERS_ALIKE
from knotdice.games.yarn.rules import Phase, YarnState


class YarnJudge(Judge[YarnState]):
    """One push changes the tangle too much for its looks to matter, so only wins count."""

    turns = 3
    work = 2500
    rolls = CORNERS_ALIKE

    def between_turns(self, state: YarnState) -> bool:
        # In the advanced game the shared die is handed on ready to push, and only one hand holds a die.
        if state.phase is Phase.PUSH:
            return not all(state.hands)
        return state.phase is not Phase.STEP_UP

    def verdict(self, state: YarnState) -> int | None:
        return 0 if state.loose else super().verdict(state)

    def estimate(self, state: YarnState) -> int:
        return 0
