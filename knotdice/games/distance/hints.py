"""Reasons in Distance."""

from collections.abc import Iterator
from dataclasses import replace

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.bots.review import MoveFact
from knotdice.core.words import dice
from knotdice.engine.moves import Draw, Move, NextRound, Pass, Place
from knotdice.games.distance.rules import Distance, DistanceState, Travel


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


def distance_facts(game: Distance, state: DistanceState, seat: int, move: Move) -> Iterator[MoveFact]:
    """A placement is taken with its best journey. Next turns are worked out on the dice as they then lie."""
    if not isinstance(move, Place | Travel):
        return
    after = played(game, state, seat, move)
    if isinstance(move, Place):
        journeys = (played(game, after, seat, travel) for travel in game.moves(after, seat))
        after = max(journeys, key=lambda each: each.scores[seat])
    others = list(after.scores)
    own = others.pop(seat)
    yield MoveFact("own", own, f"gets the children {dice(own)} apart", is_score=True)
    yield MoveFact("rivals", -max(others), f"leaves a rival's children {max(others)} apart", is_score=True)
    if after.over:
        return
    reply = _expected_distance(game, after)
    yield MoveFact("reply", -reply, f"lets the next player get about {reply:g} apart")
    if len(after.pool) >= game.players:
        onward = _expected_distance(game, replace(after, turn=seat))
        yield MoveFact("onward", onward, f"has room to get about {onward:g} apart next turn")


def _expected_distance(game: Distance, state: DistanceState) -> float:
    """The mover's mean score, to a half, after a roll and the farthest journey that it allows."""
    seat, total = state.turn, 0
    for way, _ in EVERY_FACE:
        drawn = played(game, state, seat, Draw(), way)
        placed = (
            played(game, drawn, seat, move) for move in game.moves(drawn, seat) if isinstance(move, Place)
        )
        distances = (each.distance_after(travel) for each in placed for travel in game.travels(each))
        total += max(distances, default=state.scores[seat])
    return round(2 * total / len(EVERY_FACE)) / 2
