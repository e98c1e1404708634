"""Distance: keep your children farther apart than anyone else's."""

from dataclasses import replace
from typing import TYPE_CHECKING

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import CORNERS_ALIKE, futures, played
from knotdice.bots.sight import FEW_TURNS, FULL, GLANCE, OWN_TURN, REPLY
from knotdice.engine.moves import Draw, Move, Place
from knotdice.engine.options import TWO_SETS
from knotdice.games.distance.rules import Distance, DistanceState, Travel

if TYPE_CHECKING:
    from knotdice.games.distance.model import DistanceModel

_POINT = 1000
_ROVING = 2  # A haste.
_ROUNDS_THAT_MATTER = 5  # What happens earlier than this is all but undone by the end.


class DistanceEvaluator(Evaluator[DistanceState]):
    """An evaluator of the lead over the best rival."""

    game: Distance
    turns = 2
    work = 400
    width = 6
    always_noticed = 2  # Strands are hard to follow by eye.
    slip = 3 * _POINT
    unit = _POINT
    rolls = CORNERS_ALIKE
    sights = (GLANCE._replace(haste=_ROVING), GLANCE, OWN_TURN, REPLY, FEW_TURNS, FULL)
    foresights = (0, 42, 80, 120, 210, 300, 380, 500)

    def model(self, state: DistanceState) -> "DistanceModel | None":
        if self.game.has(TWO_SETS) or state.over:
            return None
        from knotdice.games.distance.model import DistanceModel, learned

        return DistanceModel(self.game, learned(), not self.plain)

    def between_turns(self, state: DistanceState) -> bool:
        return state.held is None and not state.must_travel

    def verdict(self, state: DistanceState) -> int | None:
        if not state.over:
            return None
        outcome = self.game.outcome(state)
        return self.estimate(state) + (self.result(outcome) // 2 if outcome and not self.plain else 0)

    def estimate(self, state: DistanceState) -> int:
        others = list(state.totals)
        own = others.pop(self.seat)
        return _POINT * (own - max(others)) + (0 if self.plain else _POINT // 10 * own)

    def appraise(self, state: DistanceState, move: Move) -> int | None:
        """A child must move if it can, so where it can go next says more than where it stands."""
        if self.haste == _ROVING and isinstance(move, Travel):
            # A beginner likes a long journey, and forgets where the other child stands.
            return sum(map(len, self.game.travels(state)[move]))
        if not isinstance(move, Draw):
            return None
        value = self.estimate(state)
        if self.haste or len(state.pool) > _ROUNDS_THAT_MATTER * self.game.players:
            return value
        rivals = self.game.seats_from(self.seat)[1:]
        leader = max(rivals, key=state.totals.__getitem__)
        yet_to_move = self.game.seats_from(state.turn)[: len(state.pool)]
        for seat, sign in ((self.seat, 1), (leader, -1)):
            if seat in yet_to_move:
                value += sign * self._expected_gain(replace(state, turn=seat))
        return value

    def _expected_gain(self, state: DistanceState) -> int:
        draws = futures(self.game, state, state.turn, Draw(), self.rolls, self.luck)
        total = sum(weight * self._best_gain(drawn) for drawn, weight in draws)
        return _POINT * total // sum(weight for _, weight in draws)

    def _best_gain(self, state: DistanceState) -> int:
        seat = state.turn
        places = (move for move in self.game.moves(state, seat) if isinstance(move, Place))
        distances = [
            after.distance_after(travel)
            for after in (played(self.game, state, seat, move) for move in places)
            for travel in self.game.moves(after, seat)
            if isinstance(travel, Travel)
        ]
        return max(distances) - len(state.chain(seat)) if distances else 0
