"""Minarets: make your worse building better than everyone else's worse building."""

from knotdice.bots.evaluator import Evaluator, distinct
from knotdice.bots.luck import CORNERS_ALIKE
from knotdice.bots.sight import FULL, GLANCE, OWN_TURN
from knotdice.core.faces import OPEN_SIDES
from knotdice.engine.moves import Move
from knotdice.games.minarets.rules import AddToBuilding, Minarets, MinaretsState, score_building

_POINT = 1000
_PROUD = 2  # A haste.


class MinaretsEvaluator(Evaluator[MinaretsState]):
    """The evaluator of Minarets."""

    game: Minarets
    turns = 5
    work = 1500
    width = 4
    slip = 3 * _POINT
    unit = _POINT
    rolls = CORNERS_ALIKE
    sights = (GLANCE._replace(haste=_PROUD), OWN_TURN, FULL)
    foresights = (0, 18, 36, 54, 72, 90, 120, 200)

    def options(self, state: MinaretsState, mover: int) -> list[Move]:
        owners = {die.number: seat for seat, pool in enumerate(state.pools) for die in pool}

        def likeness(move: Move) -> object:
            if isinstance(move, AddToBuilding):
                return (owners[move.die], move.building, move.cell, OPEN_SIDES[move.glyph])
            return move

        return distinct(self.game.moves(state, mover), likeness)

    def verdict(self, state: MinaretsState) -> int | None:
        if not state.round_over:
            return None
        if self.plain or self.haste == _PROUD:
            return self.estimate(state)
        return self.result(self.game.round_outcome(state)) // 20 + self.estimate(state)

    def estimate(self, state: MinaretsState) -> int:
        if self.haste == _PROUD:  # It sees only how tall its taller building is, as a beginner does.
            own = (state.buildings[each].board for each in self.game.buildings_of(self.seat))
            return _POINT * max(score_building(board).height for board in own)
        others = self.game.standings(state)
        lower, higher = others.pop(self.seat)
        if self.plain:
            return _POINT * lower - _POINT * sum(score for score, _ in others) // len(others)
        best_lower, _ = max(others)
        # A rival who shares our worse building has the same score, so the worst-off rival counts too.
        return _POINT * (2 * lower - best_lower - min(others)[0]) + _POINT // 10 * higher
