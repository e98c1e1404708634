"""Reasons in A Celtic Yarn."""

from knotdice.bots.luck import played
from knotdice.core.messages import Message, msg, msg_n
from knotdice.engine.moves import Move, Place, Reroll, Roll
from knotdice.games.duels.hints import how_safe, why_roll
from knotdice.games.yarn.rules import Yarn, YarnState


def yarn_reason(game: Yarn, state: YarnState, seat: int, move: Move) -> Message:
    if isinstance(move, Place):
        return msg_n(
            "Makes no winning strand, and leaves {count} space to fill.",
            "Makes no winning strand, and leaves {count} spaces to fill.",
            len(state.loose) - 1,
        )
    if isinstance(move, Reroll):
        return msg("No die can be placed without making a winning strand.")
    if isinstance(move, Roll):
        return why_roll(game, state) if game.glyphs(state) else msg("The extra die must be rolled first.")
    after = played(game, state, seat, move)
    if after.ended:
        return msg("Wins: a long strand comes out on top at two sides.")
    return how_safe(game, after, seat)
