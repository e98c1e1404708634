"""Reasons in Distance."""

from collections.abc import Iterator
from dataclasses import replace

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.bots.review import MoveFact
from knotdice.core.messages import Message, msg, msg_in
from knotdice.core.nouns import dice
from knotdice.engine.moves import Draw, Move, NextRound, Pass, Place
from knotdice.games.distance.rules import Distance, DistanceState, Travel


def distance_reason(game: Distance, state: DistanceState, seat: int, move: Move) -> Message:
    if isinstance(move, Draw):
        return msg(
            "A turn starts with a roll from the pool, which has {dice} left.", dice=dice(len(state.pool))
        )
    if isinstance(move, Pass):
        return msg("No child of yours could travel over this die, wherever it may go.")
    if isinstance(move, NextRound):
        return msg("The first game is over, and the totals of both games decide.")
    after = played(game, state, seat, move)
    if isinstance(move, Place):
        farthest = max(played(game, after, seat, travel).scores[seat] for travel in game.moves(after, seat))
        return msg("Opens a journey that leaves your children {dice} apart.", dice=dice(farthest))
    others = list(after.scores)
    own = others.pop(seat)
    return msg(
        "Leaves your children {dice} apart, and no rival's more than {most}.",
        dice=dice(own),
        most=max(others),
    )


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
    words = msg_in("a move ...", "gets the children {dice} apart", dice=dice(own))
    yield MoveFact("own", own, words, is_score=True)
    words = msg_in("a move ...", "leaves a rival's children {distance} apart", distance=max(others))
    yield MoveFact("rivals", -max(others), words, is_score=True)
    if after.over:
        return
    reply = _expected_distance(game, after)
    words = msg_in("a move ...", "lets the next player get about {distance} apart", distance=f"{reply:g}")
    yield MoveFact("reply", -reply, words)
    if len(after.pool) >= game.players:
        onward = _expected_distance(game, replace(after, turn=seat))
        words = msg_in(
            "a move ...", "has room to get about {distance} apart next turn", distance=f"{onward:g}"
        )
        yield MoveFact("onward", onward, words)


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
