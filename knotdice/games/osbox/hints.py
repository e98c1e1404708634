"""Reasons in Osbox."""

from collections.abc import Iterator
from dataclasses import replace

from knotdice.bots.luck import played
from knotdice.bots.review import MoveFact
from knotdice.core.words import counted
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push
from knotdice.games.duels.hints import turn_ends
from knotdice.games.osbox.rules import Osbox, OsboxState


def osbox_reason(game: Osbox, state: OsboxState, seat: int, move: Move) -> str:
    assert isinstance(move, Push)
    after = played(game, state, seat, move)
    if after.ended:
        return f"Fills the grid, and ends the game at {after.scores[seat]} to {after.scores[1 - seat]}."
    reply = _most_points(game, after)
    rival = f"your rival's best reply scores {reply}" if reply else "your rival cannot score in reply"
    if points := after.scores[seat] - state.scores[seat]:
        return f"Scores {counted(points, 'point')}, and {rival}."
    if threat := _most_points(game, replace(after, turn=seat)):
        return f"Threatens to score {counted(threat, 'point')}, and {rival}."
    return f"After this push, {rival}."


def osbox_facts(game: Osbox, state: OsboxState, seat: int, move: Move) -> Iterator[MoveFact]:
    after = played(game, state, seat, move)
    own, other = after.scores[seat], after.scores[1 - seat]
    ending = f"ends the game at {own} to {other}" if after.ended else "keeps the game going"
    yield MoveFact("end", own - other if after.ended else 0, ending)
    points = own - state.scores[seat]
    yield MoveFact("points", points, f"scores {points or 'nothing'}", is_score=True)
    if not after.ended:
        reply, threat = _most_points(game, after), _most_points(game, replace(after, turn=seat))
        yield MoveFact("reply", -reply, f"lets the rival score {reply or 'nothing'} in reply", is_score=True)
        yield MoveFact("threat", threat, f"threatens {f'to score {threat}' if threat else 'nothing'}")


def _most_points(game: Osbox, state: OsboxState) -> int:
    return (
        max(end.scores[state.turn] for end in turn_ends(game, state, state.turn)) - state.scores[state.turn]
    )
