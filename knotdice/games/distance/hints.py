"""Reasons in Distance."""

from knotdice.bots.luck import played
from knotdice.core.words import dice
from knotdice.engine.moves import Draw, Move, NextRound, Pass, Place
from knotdice.games.distance.rules import Distance, DistanceState


def distance_reason(game: Distance, state: DistanceState, seat: int, move: Move) -> str:
    if isinstance(move, Draw):
        return f"A turn starts with a roll from the pool, which has {dice(len(state.pool))} left."
    if isinstance(move, Pass):
        return "No child of yours could travel over this die, wherever it may go."
    if isinstance(move, NextRound):
        return "The first game is over, and the totals of both games decide."
    after = played(game, state, seat, move)
    if isinstance(move, Place):
        farthest = max(played(game, after, seat, travel).scores[seat] for travel in game.moves(after, seat))
        return f"Opens a journey that leaves your children {dice(farthest)} apart."
    others = list(after.scores)
    own = others.pop(seat)
    return f"Leaves your children {dice(own)} apart, and no rival's more than {max(others)}."
