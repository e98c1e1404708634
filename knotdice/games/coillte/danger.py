"""Where a token could be caught on its rival's next turn."""

from dataclasses import replace
from functools import lru_cache

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.core.board import Cell
from knotdice.core.cube import Die
from knotdice.engine.moves import Move
from knotdice.games.coillte.rules import Coillte, CoilltePhase, CoillteState, Corner, Step
from knotdice.games.duels.threats import SURE, can_win, threat_after, threat_in, wins_with


@lru_cache(maxsize=8)
def is_exposed(game: Coillte, state: CoillteState, corner: Corner) -> bool:
    """Some roll of the two extra dice would let the first player catch a token that starts here.

    From so far off it takes a push round the edge and three steps, which only a crossing gives.
    """
    start = replace(
        played(game, state, state.turn, corner),
        turn=game.first,
        phase=CoilltePhase.CHOOSE,
        chase=state.chase.showing("┼"),
    )
    return any(can_win(game, replace(start, tree=Die(start.tree.number, way))) for way, _ in EVERY_FACE)


def risk_of(game: Coillte, state: CoillteState, move: Move) -> int:
    """Of a move that rolls nothing, as the faces of a `Threat`. An exposed corner counts as one."""
    if isinstance(move, Corner):
        return is_exposed(game, state, move)
    faces = 0 if wins_with(game, state, move) else threat_after(game, state, move).faces
    return SURE if faces == len(EVERY_FACE) else faces  # Any face will do, so the roll is no escape.


def risks_in_reach(game: Coillte, state: CoillteState, seat: int) -> dict[Cell, int]:
    """For each die that this seat's token can end its turn on, once it has pushed."""
    if state.turn != seat:
        return {state.tokens[seat]: threat_in(game, state).faces}
    return {cell: risk_of(game, state, Step(cell)) for cell in state.reach}
