"""Proofs by the rules alone of how a game must end."""

from typing import Generic

from knotdice.bots.luck import Rolls, every_future
from knotdice.engine.foresight import preview
from knotdice.engine.game import Game, State
from knotdice.engine.moves import Move
from knotdice.jobs.stopping import stop_if_unwanted

_MOST_POSITIONS = 40_000


class _UnprovenError(Exception):
    """The signal that a proof would take too long."""


def can_force_win(game: Game[State], state: State, seat: int, plies: int) -> bool | None:
    """Against all the others together. None if a roll decides it, or so many moves do not."""
    if outcome := game.outcome(state):
        return seat in outcome.winners
    if not plies:
        return None
    mover = min(game.active(state))
    wanted, is_settled = mover == seat, True
    for move in game.moves(state, mover):
        after = preview(game, state, mover, move)
        result = None if after is None else can_force_win(game, after, seat, plies - 1)
        if result is wanted:
            return wanted
        if result is None and plies == 1:
            is_settled = False
        elif result is None:
            return None  # The end is too far off for the rest to be worth trying.
    return not wanted if is_settled else None


class ForcedLoss(Generic[State]):
    """A search for a way out, to the end of the seat's turn, against the next player's sure wins."""

    def __init__(self, game: Game[State], seat: int, rolls: Rolls) -> None:
        self._game, self._seat, self._rolls = game, seat, rolls
        self._lost: set[State] = set()
        self._positions = 0

    def holds(self, state: State, likeliest_escape: Move) -> bool:
        """False too where the proof would take too long."""
        try:
            return self._loses(state, likeliest_escape) and self._is_lost(state)
        except _UnprovenError:
            return False

    def _loses(self, state: State, move: Move) -> bool:
        futures = every_future(self._game, state, self._seat, move, self._rolls)
        return bool(futures) and all(self._is_lost(after) for after, _ in futures)

    def _is_lost(self, state: State) -> bool:
        game, seat = self._game, self._seat
        if state in self._lost:
            return True
        self._count()
        if outcome := game.outcome(state):
            return seat not in outcome.winners and (bool(outcome.winners) or game.info.cooperative)
        if seat in (active := game.active(state)):
            is_lost = all(self._loses(state, move) for move in game.moves(state, seat))
        else:
            is_lost = not game.info.cooperative and self._can_win(state, min(active))
        if is_lost:
            self._lost.add(state)
        return is_lost

    def _can_win(self, state: State, rival: int) -> bool:
        game = self._game
        self._count()
        if outcome := game.outcome(state):
            return rival in outcome.winners and self._seat not in outcome.winners
        choices = (every_future(game, state, rival, move, self._rolls) for move in game.moves(state, rival))
        return any(
            futures and all(self._can_win(after, rival) for after, _ in futures) for futures in choices
        )

    def _count(self) -> None:
        self._positions += 1
        if self._positions > _MOST_POSITIONS:
            raise _UnprovenError
        if not self._positions % 64:
            stop_if_unwanted()
