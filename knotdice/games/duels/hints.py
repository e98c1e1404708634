"""What the reasons for hints and reviews in the duels are made of: wins and threats, one turn ahead."""

from collections.abc import Iterator

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.bots.review import MoveFact
from knotdice.core.words import counted
from knotdice.engine.moves import Move, Place, Reroll, Roll
from knotdice.games.duels.rules import Duel, S

_SURE = len(EVERY_FACE) + 1  # A threat that needs no roll is worse than any that does.


def turn_ends(game: Duel[S], state: S, seat: int) -> Iterator[S]:
    """Every way in which this seat's turn can end without a roll."""
    if state.ended or state.turn != seat:
        yield state
        return
    for move in game.moves(state, seat):
        if not isinstance(move, Roll):
            yield from turn_ends(game, played(game, state, seat, move), seat)


def can_win(game: Duel[S], state: S) -> bool:
    return any(end.ended for end in turn_ends(game, state, state.turn))


def _winning_faces(game: Duel[S], state: S) -> int:
    """How many results of a roll would let the mover win this turn."""
    if Roll() not in game.moves(state, state.turn):
        return 0
    return sum(can_win(game, played(game, state, state.turn, Roll(), way)) for way, _ in EVERY_FACE)


def why_roll(game: Duel[S], state: S) -> str:
    if faces := _winning_faces(game, state):
        return f"A roll gives a win this turn on {counted(faces, 'face')} in 6."
    if can_win(game, state):
        return "A roll gives you a new face to push."
    if _least_threat(game, state, state.turn) == _SURE:
        return "Without a roll, every push lets your rival win."
    return "No push wins with the face that you have, so try for another."


def _least_threat(game: Duel[S], state: S, seat: int) -> int:
    """The rival's winning faces, if this seat ends its turn as safely as it can without a roll."""
    least = _SURE
    for end in turn_ends(game, state, seat):
        if least and not can_win(game, end):
            least = min(least, _winning_faces(game, end))
    return least


def how_safe(game: Duel[S], after: S, seat: int) -> str:
    threat = _least_threat(game, after, seat)
    if threat == _SURE:
        return "Your rival can win after this, with no roll."
    leaves = "Your next step can leave" if after.turn == seat else "Leaves"
    if threat:
        return f"{leaves} your rival needing a roll to win next turn: {counted(threat, 'face')} in 6."
    return f"{leaves} your rival no way to win next turn."


def duel_facts(game: Duel[S], state: S, seat: int, move: Move) -> Iterator[MoveFact]:
    if isinstance(move, Place | Reroll):  # The grid is still being laid.
        return
    if isinstance(move, Roll):
        faces = _winning_faces(game, state)
        yield MoveFact("win", faces, f"wins on {counted(faces, 'face')} in 6" if faces else "does not win")
        safe = sum(
            not _least_threat(game, played(game, state, seat, move, way), seat) for way, _ in EVERY_FACE
        )
        yield MoveFact("threat", None, f"can stop every threat on {counted(safe, 'face')} in 6")
        return
    after = played(game, state, seat, move)
    if after.ended or (after.turn == seat and can_win(game, after)):
        yield MoveFact("win", _SURE, "wins this turn")
        return
    yield MoveFact("win", 0, "does not win")
    threat = _least_threat(game, after, seat)
    if threat == _SURE:
        yield MoveFact("threat", -threat, "lets the rival win with no roll")
    elif threat:
        yield MoveFact("threat", -threat, f"lets the rival win on {counted(threat, 'face')} in 6")
    else:
        yield MoveFact("threat", 0, "leaves the rival no win next turn")
