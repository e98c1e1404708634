"""What a computer partner says of its own move."""

from collections.abc import Sequence

from knotdice.bots.luck import played
from knotdice.core.board import TOUCHING, design_score
from knotdice.core.cube import Die
from knotdice.core.words import counted, dice, possessive
from knotdice.engine.moves import Move, Place, Reroll
from knotdice.engine.pieces import find_die
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState


def partner_remark(
    game: Illumination, state: IlluminationState, seat: int, move: Move, names: Sequence[str]
) -> str:
    if isinstance(move, Place):
        return _placing(game, state, played(game, state, seat, move), move, names, seat)
    if not isinstance(move, Discard | Reroll):
        return ""
    die = find_die(state.hands[seat], move.die)
    assert die is not None
    board = state.page.board
    left = [len(board.with_die(*way).open_ends) for way in game.rule.legal(board, game.glyphs(die))]
    what = "That die" if game.rule.upright else f"My {die.face_name}"
    if isinstance(move, Reroll):
        return f"{what} fitted nowhere, so I rolled it." if not left else f"{what} was worth rolling again."
    if not left:
        return f"{what} fitted nowhere."
    to_play = f"{dice(state.unplayed - 1)} still to play"
    if not max(left):
        return f"{what} would have closed the knot, with {to_play}."
    return f"{what} would have left {counted(min(filter(None, left)), 'open end')} or more, with {to_play}."


def _placing(
    game: Illumination,
    state: IlluminationState,
    after: IlluminationState,
    move: Place,
    names: Sequence[str],
    seat: int,
) -> str:
    board = after.page.board
    if design := next((each for each in board.complete_designs if move.cell in each), None):
        outcome = game.outcome(after)
        if outcome and not outcome.winners:
            return "That closes the knot too soon. Sorry."
        return f"That closes it, for {counted(design_score(design), 'point')}."
    was, now = len(state.page.board.open_ends), len(board.open_ends)
    ends = f"{'Down to' if now < was else 'Still' if now == was else 'Now'} {counted(now, 'open end')}"
    for other in game.seats_from(after.turn):
        if die := _best_joiner(game, after, other):
            whose = "my" if other == seat else possessive(names[other])
            what = "die" if game.rule.upright else die[1].face_name
            return f"{ends}, and {whose} {what} can {'close the last' if not die[0] else 'join one'}."
    return f"{ends}, with {dice(after.unplayed)} still to play."


def _best_joiner(game: Illumination, state: IlluminationState, seat: int) -> tuple[int, Die] | None:
    """The held die that can join an end and leave the fewest open, after how many that is."""
    board = state.page.board
    ways = (
        (len(board.with_die(cell, glyph).open_ends), die)
        for die in state.hands[seat]
        for cell, glyph in game.rule.legal(board, game.glyphs(die))
        if board.gaps[cell] % TOUCHING
    )
    # Closing the last end is no merit while too many dice are left.
    return min((way for way in ways if way[0] or state.unplayed <= 3), default=None)
