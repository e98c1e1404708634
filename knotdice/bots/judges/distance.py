"""Distance: keep your children farther apart than anyone else's."""

from knotdice.bots.judges.judge import Judge
from knotdice.bots.luck import CORNERS_ALIKE
from knotdice.rules.distance import Roads

_POINT = 1000


class DistanceJudge(Judge[Roads]):
    turns = 2
    work = 500
    width = 4
    rolls = CORNERS_ALIKE

    def between_turns(self, state: Roads) -> bool:
        return state.held is None and not state.must_travel

    def verdict(self, state: Roads) -> int | None:
        if not state.over:
            return None
        outcome = self.game.outcome(state)
        return self.estimate(state) + (self.result(outcome) // 2 if outcome else 0)

    def estimate(self, state: Roads) -> int:
        others = list(state.totals)
        own = others.pop(self.seat)
        return _POINT * (own - max(others)) + _POINT // 10 * own
