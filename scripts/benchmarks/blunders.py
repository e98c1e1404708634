"""Moves that the rules alone show to be far worse than the one that was played. No evaluator is asked."""

from collections.abc import Callable
from functools import partial
from typing import Any

from knotdice.engine.foresight import preview
from knotdice.engine.game import Game
from knotdice.engine.match import Event
from knotdice.engine.moves import Move
from knotdice.games.duels.threats import can_win, turn_ends
from knotdice.games.snakes.rules import ROUNDS, Status

Measure = Callable[[Any, Any, int], float | None]  # Of a state just after a seat's move, where it has one.
Finder = Callable[[Game[Any], Any, Event[Any]], Move | None]


def _worse_by(gap: float, measure: Measure) -> Finder:
    def find(game: Game[Any], state: Any, event: Event[Any]) -> Move | None:
        moves, seat = game.moves(state, event.seat), event.seat
        if event.rolled or event.move not in moves or (own := measure(game, event.state, seat)) is None:
            return None
        afters = {move: after for move in moves if (after := preview(game, state, seat, move)) is not None}
        worths = ((move, measure(game, after, seat)) for move, after in afters.items())
        return next((move for move, worth in worths if worth is not None and worth <= own - gap), None)

    return find


def _kells(game: Any, state: Any, seat: int) -> float:
    """A loss at once."""
    outcome = game.outcome(state)
    return -1 if outcome and not outcome.winners else 0


def _page(game: Any, state: Any, seat: int) -> float | None:
    """The dice in closed knots, once the page is done."""
    return None if state.unplayed else sum(map(len, state.page.board.complete_designs))


def _sudden_win(game: Any, state: Any, seat: int) -> float:
    """A win that is missed, or one that is handed to the rival."""
    ends = list(turn_ends(game, state, seat))
    return 1 if any(end.ended for end in ends) else -1 if all(can_win(game, end) for end in ends) else 0


def _score(seat: int, state: Any) -> int:
    return int(state.scores[seat])


def _osbox(game: Any, state: Any, seat: int) -> float:
    """The lead after the rival's best-scoring reply, and the best-scoring answer to that."""
    for mover in (1 - seat, seat):
        state = max(turn_ends(game, state, mover), key=partial(_score, mover))
    return float(state.scores[seat] - state.scores[1 - seat])


def _snakes(game: Any, state: Any, seat: int) -> float | None:
    """A cap, with half the game to go."""
    return None if state.round > ROUNDS // 2 else -(state.snakes[seat].status is Status.CAPPED)


def _distance(game: Any, state: Any, seat: int) -> float | None:
    """The score that a player's last journey leaves."""
    is_last = len(state.pool) < game.players and state.held is None and not state.must_travel
    return state.scores[seat] if is_last else None


def _minarets(game: Any, state: Any, seat: int) -> float | None:
    """The lead over the others' average that the seat can make sure of, with one or two dice left."""
    if state.round_over:
        scores = [lower for lower, _ in game.standings(state)]
        return float(scores.pop(seat) - sum(scores) / len(scores))
    afters = [preview(game, state, state.turn, move) for move in game.moves(state, state.turn)]
    if sum(map(len, state.pools)) > 2 or None in afters:
        return None
    leads = [lead for after in afters if (lead := _minarets(game, after, seat)) is not None]
    return (max if state.turn == seat else min)(leads) if len(leads) == len(afters) else None


BLUNDERS: dict[str, Finder] = {
    "kells": _worse_by(1, _kells),
    "book": _worse_by(4, _page),
    "abbey": _worse_by(4, _page),
    "yarn": _worse_by(1, _sudden_win),
    "coillte": _worse_by(1, _sudden_win),
    "osbox": _worse_by(6, _osbox),
    "snakes": _worse_by(1, _snakes),
    "distance": _worse_by(3, _distance),
    "minarets": _worse_by(2, _minarets),
}
