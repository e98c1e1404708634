"""Expectimax over the Game protocol, with alpha-beta pruning between rolls, deepened a turn at a time.

Values are from one seat's point of view.
"""

from collections.abc import Sequence
from typing import Generic

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import futures
from knotdice.bots.values import WIN
from knotdice.engine.chance import Draws
from knotdice.engine.game import State
from knotdice.engine.moves import Move
from knotdice.jobs.stopping import stop_if_unwanted

_CHECK_EVERY = 16


class _OutOfWorkError(Exception):
    """The signal that a search has spent its work."""


class Expectimax(Generic[State]):
    """One search for one seat, which stops when its work is spent."""

    def __init__(self, evaluator: Evaluator[State], luck: Draws, slip: int = 0) -> None:
        self.evaluator = evaluator
        self.luck = luck
        self.slip = slip  # The most by which a first impression of a move is wrong.
        self.work = 0  # The positions that have been looked at.
        self._limit: int | None = None
        self._killer_moves: dict[int, Move] = {}  # By depth. What refuted one move often refutes the next.

    def best(self, state: State, moves: Sequence[Move], turns: int, work: int) -> Move:
        """The best of these moves; of equals, the first. The present turn is searched whatever it costs."""
        ranked = _best_first(moves, [self.evaluator.promise(state, move) for move in moves])
        for depth in range(1, turns + 1):
            self._limit = work if depth > 1 else None
            values: list[int] = []
            try:
                for move in ranked:
                    alpha = max(values, default=-WIN) if depth > 1 else -WIN
                    values.append(self._worth(state, self.evaluator.seat, move, depth, alpha, WIN))
                    if values[-1] >= WIN:
                        return move
            except _OutOfWorkError:
                # The last favourite went first, so whatever has overtaken it is better.
                return ranked[values.index(max(values))] if values else ranked[0]
            if depth == 1 and self.slip:
                values = [value + self.luck.below(self.slip) for value in values]
            ranked = _best_first(ranked, values)[: self.evaluator.width]
        return ranked[0]

    def worth(self, state: State, move: Move, turns: int) -> int:
        """Of one move by the evaluator's seat, whatever it costs."""
        return self._worth(state, self.evaluator.seat, move, turns, -WIN, WIN)

    def value_of_turn(self, state: State) -> int:
        """Once the turn in hand, if there is one, is played out."""
        return self._value(state, 1, -WIN, WIN)

    def _worth(self, state: State, mover: int, move: Move, depth: int, alpha: int, beta: int) -> int:
        """A move's value. One outside alpha and beta is only a bound."""
        if (appraisal := self.evaluator.appraise(state, move)) is not None:
            return appraisal
        results = futures(self.evaluator.game, state, mover, move, self.evaluator.rolls, self.luck)
        self.work += len(results)
        if self.work % _CHECK_EVERY < len(results):
            stop_if_unwanted()
        if self._limit is not None and self.work > self._limit:
            raise _OutOfWorkError
        if len(results) == 1:
            return self._value(results[0][0], depth, alpha, beta)
        total = sum(weight * self._value(after, depth, -WIN, WIN) for after, weight in results)
        return total // sum(weight for _, weight in results)

    def _value(self, state: State, depth: int, alpha: int, beta: int) -> int:
        evaluator = self.evaluator
        if (verdict := evaluator.verdict(state)) is not None:
            return verdict
        depth -= evaluator.between_turns(state)
        if not depth:
            return evaluator.estimate(state)
        active = evaluator.game.active(state)
        mover = evaluator.seat if evaluator.seat in active else min(active)
        sign = 1 if evaluator.cooperative or mover == evaluator.seat else -1
        best = -WIN * sign
        for move in self._in_order(state, mover, depth, sign):
            value = self._worth(state, mover, move, depth, alpha, beta)
            if sign > 0:
                best = max(best, value)
                alpha = max(alpha, best)
            else:
                best = min(best, value)
                beta = min(beta, best)
            if alpha >= beta:
                self._killer_moves[depth] = move
                break
        return best

    def _in_order(self, state: State, mover: int, depth: int, sign: int) -> list[Move]:
        moves = self.evaluator.options(state, mover)
        if depth > 1 and len(moves) > 1:
            glances = [sign * self._worth(state, mover, move, 1, -WIN, WIN) for move in moves]
            return _best_first(moves, glances)[: self.evaluator.width]
        killer = self._killer_moves.get(depth)
        if killer is not None and killer in moves:
            moves.insert(0, moves.pop(moves.index(killer)))
        return moves


def _best_first(moves: Sequence[Move], values: Sequence[int]) -> list[Move]:
    return [moves[index] for index in sorted(range(len(moves)), key=lambda index: -values[index])]
