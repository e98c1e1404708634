"""A hint is the move that `hard` would make, and one true sentence on why."""

from typing import NamedTuple

from knotdice.bots.players import make_bot
from knotdice.rules.game import Game, State
from knotdice.rules.moves import Move


class Hint(NamedTuple):
    move: Move
    why: str


def hint(game: Game[State], state: State, seat: int, seed: int) -> Hint:
    state = game.seen_by(state, seat)
    move = make_bot("hard", seed, seat).choose(game, state, seat)
    only = len(game.moves(state, seat)) == 1
    return Hint(move, "It is the only move." if only else "No other move looked better.")
