"""Tri na Coillte: close in on the other token."""

from typing import TYPE_CHECKING

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import CORNERS_ALIKE
from knotdice.bots.sight import GLANCE, OWN_TURN, REPLY
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push, lane
from knotdice.games.coillte.danger import risk_of
from knotdice.games.coillte.rules import (
    CORNERS,
    SIZE,
    Coillte,
    CoilltePhase,
    CoillteState,
    Corner,
    apart,
    carried,
)

if TYPE_CHECKING:
    from knotdice.bots.deep.model import Model

_LONGEST_RUN = 3
_BLINKERED = 2  # A haste.


class CoillteEvaluator(Evaluator[CoillteState]):
    """An evaluator of how near the tokens are."""

    game: Coillte
    turns = 2
    always_noticed = 8  # A step is plain to see, though a push is not.
    work = 4000
    rolls = CORNERS_ALIKE
    sights = (GLANCE._replace(haste=_BLINKERED), GLANCE, OWN_TURN, REPLY)
    foresights = (0, 110, 200, 242, 269, 285, 293, 297)

    def model(self, state: CoillteState) -> "Model[CoillteState] | None":
        from knotdice.games.coillte.model import CoillteModel

        return (
            None
            if state.phase in (CoilltePhase.CORNER, CoilltePhase.FIRST_ROLL)
            else CoillteModel(not self.plain)
        )

    def options(self, state: CoillteState, mover: int) -> list[Move]:
        """How a die is turned is weighed only where it could lie on a run between the tokens."""
        if state.phase is CoilltePhase.CORNER:  # A sample of the first roll could miss the crossing.
            corners: list[Move] = list(map(Corner, CORNERS))
            return [each for each in corners if not risk_of(self.game, state, each)] or corners
        options: list[Move] = []
        entry, matters = None, True
        for move in self.game.moves(state, mover):
            if isinstance(move, Push):
                if entry != (move.side, move.line):
                    entry, matters = (move.side, move.line), _lands_between_tokens(state, move)
                elif not matters:
                    continue
            options.append(move)
        if self.haste == _BLINKERED:  # A beginner sees only the pushes that carry its own token.
            pushes = (each for each in options if isinstance(each, Push))
            own: list[Move] = [
                each for each in pushes if state.tokens[mover] in lane(SIZE, each.side, each.line)
            ]
            return own or options
        return options

    def between_turns(self, state: CoillteState) -> bool:
        return state.phase not in (CoilltePhase.PUSH, CoilltePhase.STEP)

    def estimate(self, state: CoillteState) -> int:
        """Closing in is what makes chances, and what brings the game to an end."""
        return 0 if self.plain else -100 * apart(*state.tokens)


def _lands_between_tokens(state: CoillteState, push: Push) -> bool:
    entry = lane(SIZE, push.side, push.line)[0]
    return sum(apart(carried(token, push), entry) for token in state.tokens) <= _LONGEST_RUN
