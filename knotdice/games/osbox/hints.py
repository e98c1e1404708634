"""Reasons in Osbox."""

from dataclasses import replace

from knotdice.bots.luck import played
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


def _most_points(game: Osbox, state: OsboxState) -> int:
    return (
        max(end.scores[state.turn] for end in turn_ends(game, state, state.turn)) - state.scores[state.turn]
    )
