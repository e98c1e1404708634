"""Reasons in Distance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from knotdice.bots.explanation import Explanation
from knotdice.bots.luck import EVERY_FACE, played
from knotdice.bots.review import MoveFact
from knotdice.core.messages import Text, figures, msg, msg_in, sentences
from knotdice.core.nouns import dice
from knotdice.engine.moves import Draw, Move, NextRound, Pass, Place
from knotdice.engine.sketch import Line, Ply
from knotdice.games.distance.rules import Distance, DistanceState, Travel


def distance_reason(game: Distance, state: DistanceState, seat: int, move: Move) -> Explanation:
    if isinstance(move, Draw):
        left = dice(len(state.pool))
        return Explanation(msg("A turn starts with a roll from the pool, which has {dice} left.", dice=left))
    if isinstance(move, Pass):
        return Explanation(msg("No child of yours could travel over this die, wherever it may go."))
    if isinstance(move, NextRound):
        return Explanation(msg("The first game is over, and the totals of both games decide."))
    line, end = _to_the_end(game, state, move)
    was, now = state.scores[seat], end.scores[seat]
    if isinstance(move, Place):
        does = msg("Opens a journey that takes your score from {was} to {now}.", was=was, now=now)
        same = msg("Opens a journey that keeps your score at {now}.", now=now)
    else:
        does = msg("Takes your score from {was} to {now}.", was=was, now=now)
        same = msg("Keeps your score at {now}.", now=now)
    ends = [_to_the_end(game, state, each)[1] for each in game.moves(state, seat)]
    words = sentences(same if now == was else does, _beside_others(game, seat, end, ends))
    return Explanation(words, line if line[1:] else ())


def _to_the_end(game: Distance, state: DistanceState, move: Move) -> tuple[Line, DistanceState]:
    """Of the turn. A placement is taken with its farthest journey."""
    seat = state.turn
    line, after = (Ply(seat, move),), played(game, state, seat, move)
    if not isinstance(move, Place):
        return line, after
    travel = max(game.travels(after), key=after.distance_after)
    return (*line, Ply(seat, travel)), played(game, after, seat, travel)


def _best_rival(state: DistanceState, seat: int) -> int:
    return max(score for each, score in enumerate(state.scores) if each != seat)


def _beside_others(game: Distance, seat: int, end: DistanceState, ends: Sequence[DistanceState]) -> Text:
    """`ends` has the end of the turn after each legal move."""
    if len({(each.page.board, frozenset(each.children[seat])) for each in ends}) == 1:
        return msg("You have no other choice.")
    now, farthest = end.scores[seat], max(ends, key=lambda each: each.scores[seat])
    most, least = farthest.scores[seat], min(each.scores[seat] for each in ends)
    if (cut := _best_rival(end, seat)) < (whole := _best_rival(farthest, seat)):
        return msg(
            "The die is a short cut for the best rival, who scores {now} in place of {was}.",
            was=whole,
            now=cut,
        )
    if now == most > least:
        return msg("No move scores more, and some score only {least}.", least=least)
    if now == most:
        return msg("A child must move, and no journey scores more.")
    if not end.over and not farthest.over:
        if len(end.pool) >= game.players:
            own, other = (_expected_distance(game, replace(each, turn=seat)) for each in (end, farthest))
            if own > other:
                return msg(
                    "Another move scores {most}, but next turn it reaches about {other}, and this {own}.",
                    most=most,
                    own=figures(own),
                    other=figures(other),
                )
        own, other = (_expected_distance(game, each) for each in (end, farthest))
        if other - own >= (most - now) / 2:  # Or the reason would seem to be an argument against it.
            return msg(
                "Another move scores {most}, but gives the next player about {other}, and this only {own}.",
                most=most,
                own=figures(own),
                other=figures(other),
            )
    if len(end.pool) < game.players:
        return msg("Another move scores {most}, but this one looks safer against the last turns.", most=most)
    return msg("Another move scores {most} now, but only the score at the game's end counts.", most=most)


def distance_facts(game: Distance, state: DistanceState, seat: int, move: Move) -> Iterator[MoveFact]:
    """A placement is taken with its best journey. Next turns are worked out on the dice as they then lie."""
    if not isinstance(move, Place | Travel):
        return
    line, after = _to_the_end(game, state, move)
    others = list(after.scores)
    own = others.pop(seat)
    words = msg_in("a move ...", "gets the children {dice} apart", dice=dice(own))
    yield MoveFact("own", own, words, True, line if line[1:] else ())
    words = msg_in("a move ...", "leaves a rival's children {distance} apart", distance=max(others))
    yield MoveFact("rivals", -max(others), words, is_score=True)
    if after.over:
        return
    reply = _expected_distance(game, after)
    words = msg_in("a move ...", "lets the next player get about {distance} apart", distance=figures(reply))
    yield MoveFact("reply", -reply, words)
    if len(after.pool) >= game.players:
        onward = _expected_distance(game, replace(after, turn=seat))
        words = msg_in(
            "a move ...", "has room to get about {distance} apart next turn", distance=figures(onward)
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
