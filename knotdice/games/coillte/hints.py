"""Reasons in Tri na Coillte."""

from knotdice.bots.luck import played
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Message, msg, msg_n
from knotdice.core.nouns import face_name
from knotdice.engine.moves import Move, Roll
from knotdice.games.coillte.nouns import steps
from knotdice.games.coillte.rules import Chase, Coillte, CoilltePhase, CoillteState, Corner, Step
from knotdice.games.duels.hints import can_win, how_safe, why_roll


def coillte_reason(game: Coillte, state: CoillteState, seat: int, move: Move) -> Message:
    if isinstance(move, Corner):
        if joins := len(state.grid.board.joined_to(move.cell)):
            return msg_n(
                "Every corner starts as far from your rival, and this one is joined to {count} neighbour.",
                "Every corner starts as far from your rival, and this one is joined to {count} neighbours.",
                joins,
            )
        return msg("Every corner starts as far from your rival, and no path leads to this one yet.")
    if isinstance(move, Roll):
        first = state.phase is CoilltePhase.FIRST_ROLL
        return msg("The two extra dice must be rolled first.") if first else why_roll(game, state)
    after = played(game, state, seat, move)
    if isinstance(move, Chase):
        face = face_name(FACE_OF[after.chase.top])
        return msg(
            "With the {face} as the chase, a token may take {steps}.", face=face, steps=steps(after.steps)
        )
    if isinstance(move, Step) and after.ended:
        return msg("Wins: it catches the other token.")
    if after.turn == seat and can_win(game, after):
        return msg("Opens a way to the other token, so you can catch it this turn.")
    return how_safe(game, after, seat)
