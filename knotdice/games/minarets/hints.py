"""Reasons in Minarets."""

from collections.abc import Iterator

from knotdice.bots.luck import played
from knotdice.bots.review import MoveFact
from knotdice.core.messages import Message, msg, msg_in, msg_n
from knotdice.core.nouns import points
from knotdice.core.words import minus
from knotdice.engine.moves import Move, Reroll
from knotdice.games.minarets.rules import AddToBuilding, Minarets, MinaretsState, score_buildings


def minarets_reason(game: Minarets, state: MinaretsState, seat: int, move: Move) -> Message:
    if isinstance(move, Reroll):
        return msg("No die that you may take fits either of your buildings.")
    if not isinstance(move, AddToBuilding):
        return msg("The round is over, and nobody has won the game yet.")
    after = played(game, state, seat, move)
    was, now = _building_points(state, after, move)
    own, others = _own_and_others(game, after, seat)
    if now == was:
        return msg(
            "Keeps this building at {now}, so you have {points} to the best rival's {rival}.",
            now=minus(now),
            points=points(own),
            rival=minus(max(others)),
        )
    return msg(
        "Takes this building from {was} to {now}, so you have {points} to the best rival's {rival}.",
        was=minus(was),
        now=minus(now),
        points=points(own),
        rival=minus(max(others)),
    )


def minarets_facts(game: Minarets, state: MinaretsState, seat: int, move: Move) -> Iterator[MoveFact]:
    if not isinstance(move, AddToBuilding):
        return
    after = played(game, state, seat, move)
    own, others = _own_and_others(game, after, seat)
    average = sum(others) / len(others)
    shown = round(average, 1)
    words = msg_in(
        "a move",
        "leaves a lead of {lead} ({score} to the others' average of {average})",
        lead=minus(own - shown),
        score=minus(own),
        average=minus(shown),
    )
    yield MoveFact("lead", own - average, words, is_score=True)
    was, now = _building_points(state, after, move)
    if now > was:
        # For translators: what a move does.
        words = msg_n("adds {count} point", "adds {count} points", now - was)
    elif now < was:
        # For translators: what a move does.
        words = msg_n("loses {count} point", "loses {count} points", was - now)
    else:
        words = msg_in("a move", "adds no points")
    yield MoveFact("building", now - was, words)


def _building_points(before: MinaretsState, after: MinaretsState, move: AddToBuilding) -> tuple[int, int]:
    was, now = (score_buildings(state.buildings)[move.building].points for state in (before, after))
    return was, now


def _own_and_others(game: Minarets, state: MinaretsState, seat: int) -> tuple[int, list[int]]:
    scores = [lower for lower, _ in game.standings(state)]
    return scores.pop(seat), scores
