"""Snakes: crawl as far as can be expected, and in the last round far enough to win."""

from collections.abc import Hashable

from knotdice.bots.evaluator import Evaluator, distinct
from knotdice.bots.sight import FULL, GLANCE
from knotdice.bots.values import WIN
from knotdice.core.board import Cell
from knotdice.core.faces import OPEN_SIDES
from knotdice.engine.moves import Move, Pass, Place
from knotdice.games.snakes.rules import (
    PLACING,
    ROUNDS,
    START_LINE,
    RollAgain,
    Snake,
    Snakes,
    SnakesState,
    Status,
)

# All in hundredths of a row.
_ROW = 100
_EACH_ROUND = 200
_FACING = {1: 40, 0: 0, -1: -200}  # By the rows that the next die would gain.
_GAIN_FROM_DICE = (0, 60, 80, 110, 145, 185)  # What a roll of so many dice adds, unless it is bitten.
_OVERTAKEN = -1000

_HEEDLESS = 2  # A haste.


class SnakesEvaluator(Evaluator[SnakesState]):
    """An evaluator of this seat's snake alone, since snakes never meet."""

    game: Snakes
    slip = 2 * _ROW
    unit = _ROW
    sights = (GLANCE._replace(haste=_HEEDLESS), GLANCE, FULL)
    foresights = (0, 45, 78, 98, 140, 166, 185, 200)

    def options(self, state: SnakesState, mover: int) -> list[Move]:
        def likeness(move: Move) -> Hashable:
            return OPEN_SIDES[move.glyph] if isinstance(move, Place) else move

        return distinct(self.game.moves(state, mover), likeness)

    def between_turns(self, state: SnakesState) -> bool:
        return state.snakes[self.seat].status not in PLACING

    def verdict(self, state: SnakesState) -> int | None:
        return None if state.round <= ROUNDS else self.estimate(state)

    def appraise(self, state: SnakesState, move: Move) -> int | None:
        if isinstance(move, Pass):
            return self._stopping(state, state.snakes[self.seat])
        return self._rolling(state) if isinstance(move, RollAgain) else None

    def estimate(self, state: SnakesState) -> int:
        snake = state.snakes[self.seat]
        stopping = self._stopping(state, snake)
        return max(stopping, self._rolling(state)) if snake.status is Status.CHOOSING else stopping

    def _rolling(self, state: SnakesState) -> int:
        if self.haste:  # It does not see past the dice that it has rolled, and so keeps what it has.
            return -WIN
        snake = state.snakes[self.seat].going_on()
        bitten = self._stopping(state, Snake(snake.body[: snake.safe], snake.safe, ()))
        grown = self._stopping(state, snake, _GAIN_FROM_DICE[len(snake.hand)])
        risk = round(1000 * self.game.bite_chance(snake, self.seat))
        return (risk * bitten + (1000 - risk) * grown) // 1000

    def _stopping(self, state: SnakesState, snake: Snake, gain: int = 0) -> int:
        """The value of ending the round with this snake."""
        front = snake.body[-1][0]
        value = _ROW * (front[0] - START_LINE) + gain
        # The round's number has moved on already if nobody is left in it.
        rounds_left = ROUNDS - state.round + (not state.seats(*PLACING, Status.CHOOSING))
        if self.haste:  # It does not see where the snake is heading, and at worst not what a cap will cost.
            return value + (_EACH_ROUND * rounds_left if snake.ahead and self.haste < _HEEDLESS else 0)
        if rounds_left > 0:
            return value + _prospects(front, snake.ahead, rounds_left)
        rivals = (each for seat, each in enumerate(state.snakes) if seat != self.seat)
        to_beat = max(each.body[each.safe - 1][0][0] - START_LINE for each in rivals)
        return value + (_OVERTAKEN if value < _ROW * to_beat and not (gain or self.plain) else 0)


def _prospects(front: Cell, ahead: Cell | None, rounds_left: int) -> int:
    return 0 if ahead is None else _EACH_ROUND * rounds_left + _FACING[ahead[0] - front[0]]
