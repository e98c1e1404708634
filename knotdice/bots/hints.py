"""A hint is the move that `hard` would make, and one true sentence on why."""

from collections.abc import Callable
from typing import Any, NamedTuple

from knotdice.bots.players import make_bot
from knotdice.bots.reasons.desk import desk_reason
from knotdice.bots.reasons.distance import distance_reason
from knotdice.bots.reasons.duels import coillte_reason, osbox_reason, yarn_reason
from knotdice.bots.reasons.minarets import minarets_reason
from knotdice.bots.reasons.snakes import snakes_reason
from knotdice.rules.game import Game, State
from knotdice.rules.moves import Move

_REASONS: dict[str, Callable[[Any, Any, int, Move], str]] = {
    "kells": desk_reason,
    "book": desk_reason,
    "abbey": desk_reason,
    "yarn": yarn_reason,
    "osbox": osbox_reason,
    "coillte": coillte_reason,
    "snakes": snakes_reason,
    "distance": distance_reason,
    "minarets": minarets_reason,
}


class Hint(NamedTuple):
    move: Move
    why: str


def hint(game: Game[State], state: State, seat: int, seed: int) -> Hint:
    state = game.seen_by(state, seat)
    move = make_bot("hard", seed, seat).choose(game, state, seat)
    return Hint(move, reason(game, state, seat, move))


def reason(game: Game[State], state: State, seat: int, move: Move) -> str:
    return _REASONS.get(game.info.id, _general_reason)(game, state, seat, move)


def _general_reason(game: Game[State], state: State, seat: int, move: Move) -> str:
    return "It is the only move." if len(game.moves(state, seat)) == 1 else "No other move looked better."
