"""What the reasons for hints and reviews in the duels are made of: wins and threats, one turn ahead."""

from collections.abc import Iterator

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.bots.review import MoveFact
from knotdice.core.messages import Message, msg, msg_in, msg_n
from knotdice.engine.moves import Move, Place, Reroll, Roll
from knotdice.games.duels.rules import Duel, S

_SURE = len(EVERY_FACE) + 1  # A threat that needs no roll is worse than any that does.
_NO_WIN = MoveFact("win", 0, msg_in("a move ...", "does not win"))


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


def gives_the_game_away(game: Duel[S], state: S, move: Move) -> bool:
    """However the turn goes on from this move, the rival can then win with no roll."""
    if isinstance(move, Roll):
        return False
    ends = list(turn_ends(game, played(game, state, state.turn, move), state.turn))
    return bool(ends) and not any(end.ended for end in ends) and all(can_win(game, end) for end in ends)


def safety(game: Duel[S], state: S, move: Move) -> int:
    """Highest for a move that wins this turn, and otherwise the lower, the likelier the rival is to win."""
    after = played(game, state, state.turn, move)
    if any(end.ended for end in turn_ends(game, after, state.turn)):
        return 1
    return -_least_threat(game, after, state.turn)


def _winning_faces(game: Duel[S], state: S) -> int:
    """How many results of a roll would let the mover win this turn."""
    if Roll() not in game.moves(state, state.turn):
        return 0
    return sum(can_win(game, played(game, state, state.turn, Roll(), way)) for way, _ in EVERY_FACE)


def why_roll(game: Duel[S], state: S) -> Message:
    if faces := _winning_faces(game, state):
        return msg_n(
            "A roll gives a win this turn on {count} face in 6.",
            "A roll gives a win this turn on {count} faces in 6.",
            faces,
        )
    if can_win(game, state):
        return msg("A roll gives you a new face to push.")
    if _least_threat(game, state, state.turn) == _SURE:
        return msg("Without a roll, every push lets your rival win.")
    return msg("No push wins with the face that you have, so try for another.")


def _least_threat(game: Duel[S], state: S, seat: int) -> int:
    """The rival's winning faces, if this seat ends its turn as safely as it can without a roll."""
    least = _SURE
    for end in turn_ends(game, state, seat):
        if least and not can_win(game, end):
            least = min(least, _winning_faces(game, end))
    return least


def how_safe(game: Duel[S], after: S, seat: int) -> Message:
    threat = _least_threat(game, after, seat)
    if threat == _SURE:
        return msg("Your rival can win after this, with no roll.")
    has_a_step_left = after.turn == seat
    if not threat and has_a_step_left:
        return msg("Your next step can leave your rival no way to win next turn.")
    if not threat:
        return msg("Leaves your rival no way to win next turn.")
    if has_a_step_left:
        return msg_n(
            "Your next step can leave your rival needing a roll to win next turn: {count} face in 6.",
            "Your next step can leave your rival needing a roll to win next turn: {count} faces in 6.",
            threat,
        )
    return msg_n(
        "Leaves your rival needing a roll to win next turn: {count} face in 6.",
        "Leaves your rival needing a roll to win next turn: {count} faces in 6.",
        threat,
    )


def duel_facts(game: Duel[S], state: S, seat: int, move: Move) -> Iterator[MoveFact]:
    if isinstance(move, Place | Reroll):  # The grid is still being laid.
        return
    if isinstance(move, Roll):
        yield from _facts_of_a_roll(game, state, seat)
        return
    after = played(game, state, seat, move)
    if after.ended or (after.turn == seat and can_win(game, after)):
        yield MoveFact("win", _SURE, msg_in("a move ...", "wins this turn"))
        return
    yield _NO_WIN
    threat = _least_threat(game, after, seat)
    if threat == _SURE:
        words = msg_in("a move ...", "lets the rival win with no roll")
    elif threat:
        # For translators: what a move does.
        words = msg_n(
            "lets the rival win on {count} face in 6", "lets the rival win on {count} faces in 6", threat
        )
    else:
        words = msg_in("a move ...", "leaves the rival no win next turn")
    yield MoveFact("threat", -threat, words)


def _facts_of_a_roll(game: Duel[S], state: S, seat: int) -> Iterator[MoveFact]:
    faces = _winning_faces(game, state)
    # For translators: what a move does.
    wins = msg_n("wins on {count} face in 6", "wins on {count} faces in 6", faces)
    yield MoveFact("win", faces, wins) if faces else _NO_WIN
    safe = sum(not _least_threat(game, played(game, state, seat, Roll(), way), seat) for way, _ in EVERY_FACE)
    # For translators: what a move does.
    stops = msg_n(
        "can stop every threat on {count} face in 6", "can stop every threat on {count} faces in 6", safe
    )
    yield MoveFact("threat", None, stops)
