"""Reasons in A Celtic Yarn, Osbox and Tri na Coillte."""

from collections.abc import Iterator
from dataclasses import replace

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.core.words import counted
from knotdice.rules.coillte import Chase, Coillte, Corner, Forest, Phase, Step
from knotdice.rules.moves import Move, Place, Reroll, Roll
from knotdice.rules.osbox import Box, Osbox
from knotdice.rules.pushing import Duel, Push, S
from knotdice.rules.yarn import Tangle, Yarn

_SURE = len(EVERY_FACE) + 1  # A threat that needs no roll is worse than any that does.


def yarn_reason(game: Yarn, state: Tangle, seat: int, move: Move) -> str:
    if isinstance(move, Place):
        return f"Makes no winning strand, and leaves {counted(len(state.loose) - 1, 'space')} to fill."
    if isinstance(move, Reroll):
        return "No die can be placed without making a winning strand."
    if isinstance(move, Roll):
        return _rolling(game, state) if game.glyphs(state) else "The extra die must be rolled first."
    after = played(game, state, seat, move)
    if after.ended:
        return "Wins: a long strand comes out on top at two sides."
    return _safety(game, after, seat)


def coillte_reason(game: Coillte, state: Forest, seat: int, move: Move) -> str:
    if isinstance(move, Corner):
        joins = counted(len(state.grid.board.joined_to(move.cell)), "neighbour")
        return f"Every corner starts as far from your rival, and this one is joined to {joins}."
    if isinstance(move, Roll):
        first = state.phase is Phase.FIRST_ROLL
        return "The two extra dice must be rolled first." if first else _rolling(game, state)
    after = played(game, state, seat, move)
    if isinstance(move, Chase):
        return (
            f"With the {after.chase.face_name} as the chase, a token may take {counted(after.steps, 'step')}."
        )
    if isinstance(move, Step) and after.ended:
        return "Wins: it catches the other token."
    if after.turn == seat and _can_win(game, after):
        return "Opens a way to the other token, so you can catch it this turn."
    return _safety(game, after, seat)


def _turn_ends(game: Duel[S], state: S, seat: int) -> Iterator[S]:
    """Every way in which this seat's turn can end without a roll."""
    if state.ended or state.turn != seat:
        yield state
        return
    for move in game.moves(state, seat):
        if not isinstance(move, Roll):
            yield from _turn_ends(game, played(game, state, seat, move), seat)


def _can_win(game: Duel[S], state: S) -> bool:
    return any(end.ended for end in _turn_ends(game, state, state.turn))


def _winning_faces(game: Duel[S], state: S) -> int:
    """How many results of a roll would let the mover win this turn."""
    if Roll() not in game.moves(state, state.turn):
        return 0
    return sum(_can_win(game, played(game, state, state.turn, Roll(), way)) for way, _ in EVERY_FACE)


def _rolling(game: Duel[S], state: S) -> str:
    if faces := _winning_faces(game, state):
        return f"A roll gives a win this turn on {counted(faces, 'face')} in 6."
    if _can_win(game, state):
        return "A roll gives you a new face to push."
    if _least_threat(game, state, state.turn) == _SURE:
        return "Without a roll, every push lets your rival win."
    return "No push wins with the face that you have, so try for another."


def _least_threat(game: Duel[S], state: S, seat: int) -> int:
    """The rival's winning faces, if this seat ends its turn as safely as it can without a roll."""
    least = _SURE
    for end in _turn_ends(game, state, seat):
        if least and not _can_win(game, end):
            least = min(least, _winning_faces(game, end))
    return least


def _safety(game: Duel[S], after: S, seat: int) -> str:
    threat = _least_threat(game, after, seat)
    if threat == _SURE:
        return "No safe move was found: your rival can win after this one."
    leaves = "Your next step can leave" if after.turn == seat else "Leaves"
    if threat:
        return f"{leaves} your rival needing a roll to win next turn: {counted(threat, 'face')} in 6."
    return f"{leaves} your rival no way to win next turn."


def osbox_reason(game: Osbox, state: Box, seat: int, move: Move) -> str:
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


def _most_points(game: Osbox, state: Box) -> int:
    return (
        max(end.scores[state.turn] for end in _turn_ends(game, state, state.turn)) - state.scores[state.turn]
    )
