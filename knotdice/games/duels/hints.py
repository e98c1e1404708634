"""The reasons that A Celtic Yarn and Tri na Coillte share, in hints and in reviews."""

from collections.abc import Iterator

from knotdice.bots.explanation import Explanation
from knotdice.bots.luck import EVERY_FACE, played
from knotdice.bots.review import MoveFact
from knotdice.core.messages import Text, msg, msg_in, msg_n
from knotdice.engine.moves import Move, Place, Reroll, Roll
from knotdice.engine.pushing import Push
from knotdice.engine.sketch import Ply
from knotdice.games.duels.rules import Duel, S
from knotdice.games.duels.threats import (
    SURE,
    can_win,
    safe_rolls,
    safest_way,
    threat_after,
    win_by_rolling,
    wins_with,
)

_NO_WIN = MoveFact("win", 0, msg_in("a move ...", "does not win"))


def why_roll(game: Duel[S], state: S) -> Explanation | None:
    """If it is for a win, or against a threat."""
    if can_win(game, state):
        return Explanation(msg("A roll gives up a win that you already have."))
    faces, line = win_by_rolling(game, state)
    if faces == len(EVERY_FACE):
        return Explanation(msg("You cannot win without a roll, and after one you can, with any face."), line)
    if faces:
        words = msg_n(
            "You cannot win without a roll. With one, {count} face in 6 wins this turn.",
            "You cannot win without a roll. With one, {count} faces in 6 win this turn.",
            faces,
        )
        return Explanation(words, line)
    if not (threat := safest_way(game, state, state.turn)[1]).faces:
        return None
    if threat.faces == SURE:
        danger = msg("Without a roll, every push lets your rival win.")
    else:
        danger = msg("Without a roll, every push gives your rival a chance to win.")
    if not (safe := safe_rolls(game, state)):
        return Explanation(danger).adding(msg("No face is quite safe either."))
    escape = msg_n("With one, {count} face in 6 is safe.", "With one, {count} faces in 6 are safe.", safe)
    return Explanation(danger).adding(escape)


def risk_of_a_roll(game: Duel[S], state: S) -> Text:
    if (safe := safe_rolls(game, state)) == len(EVERY_FACE):
        return msg("A roll may bring a better attack, and every face has a safe push.")
    return msg_n(
        "A roll may bring a better attack, and {count} face in 6 has a safe push.",
        "A roll may bring a better attack, and {count} faces in 6 have a safe push.",
        safe,
    )


def beside_other_pushes(game: Duel[S], state: S, push: Push) -> Text:
    """How safe a push that does not win is, among all that the mover has."""
    pushes = (move for move in game.moves(state, state.turn) if isinstance(move, Push))
    risks = {each: threat_after(game, state, each).faces for each in pushes}
    if risks[push]:
        return msg("No push is safer.") if risks[push] == min(risks.values()) else ""
    if risky := sum(map(bool, risks.values())):
        return msg_n(
            "Of your {pushes} pushes, {count} would give them a chance.",
            "Of your {pushes} pushes, {count} would give them a chance.",
            risky,
            pushes=len(risks),
        )
    return msg("Every push is as safe just now.")


def duel_facts(game: Duel[S], state: S, seat: int, move: Move) -> Iterator[MoveFact]:
    if isinstance(move, Place | Reroll):  # The grid is still being laid.
        return
    if isinstance(move, Roll):
        yield from _facts_of_a_roll(game, state)
        return
    if win := wins_with(game, state, move):
        yield MoveFact("win", SURE, msg_in("a move ...", "wins this turn"), line=win)
        return
    yield _NO_WIN
    rest, threat = safest_way(game, played(game, state, seat, move), seat)
    if threat.faces == SURE:
        words = msg_in("a move ...", "lets the rival win with no roll")
    elif threat.faces:
        # For translators: what a move does.
        words = msg_n(
            "lets the rival win on {count} face in 6",
            "lets the rival win on {count} faces in 6",
            threat.faces,
        )
    else:
        words = msg_in("a move ...", "leaves the rival no win next turn")
    yield MoveFact("threat", -threat.faces, words, line=threat.after(Ply(seat, move), *rest))


def _facts_of_a_roll(game: Duel[S], state: S) -> Iterator[MoveFact]:
    faces, line = win_by_rolling(game, state)
    # For translators: what a move does.
    wins = msg_n("wins on {count} face in 6", "wins on {count} faces in 6", faces)
    yield MoveFact("win", faces, wins, line=line) if faces else _NO_WIN
    # For translators: what a move does.
    stops = msg_n(
        "can stop every threat on {count} face in 6",
        "can stop every threat on {count} faces in 6",
        safe_rolls(game, state),
    )
    yield MoveFact("threat", None, stops)
