"""Reasons in Tri na Coillte."""

from knotdice.bots.luck import played
from knotdice.core.words import counted
from knotdice.engine.moves import Move, Roll
from knotdice.games.coillte.rules import Chase, Coillte, CoilltePhase, CoillteState, Corner, Step
from knotdice.games.duels.hints import can_win, how_safe, why_roll


def coillte_reason(game: Coillte, state: CoillteState, seat: int, move: Move) -> str:
    if isinstance(move, Corner):
        joins = len(state.grid.board.joined_to(move.cell))
        ways = (
            f"this one is joined to {counted(joins, 'neighbour')}"
            if joins
            else "no path leads to this one yet"
        )
        return f"Every corner starts as far from your rival, and {ways}."
    if isinstance(move, Roll):
        first = state.phase is CoilltePhase.FIRST_ROLL
        return "The two extra dice must be rolled first." if first else why_roll(game, state)
    after = played(game, state, seat, move)
    if isinstance(move, Chase):
        return (
            f"With the {after.chase.face_name} as the chase, a token may take {counted(after.steps, 'step')}."
        )
    if isinstance(move, Step) and after.ended:
        return "Wins: it catches the other token."
    if after.turn == seat and can_win(game, after):
        return "Opens a way to the other token, so you can catch it this turn."
    return how_safe(game, after, seat)
