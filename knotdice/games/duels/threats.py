"""Wins and threats in the duels, one turn ahead. Hints, warnings and marks all come from here."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.engine.moves import Move, Roll
from knotdice.engine.sketch import Line, Ply
from knotdice.games.duels.rules import Duel, S
from knotdice.jobs.stopping import stop_if_unwanted

SURE = len(EVERY_FACE) + 1  # A threat that needs no roll is worse than any that does.


class Threat(NamedTuple):
    """What a player could do in one turn."""

    faces: int = 0  # Of a roll, that would bring it. It is SURE if it needs no roll.
    line: Line = ()  # One way to it.

    def after(self, *plies: Ply) -> Line:
        """The way to it from an earlier move, if there is a threat at all."""
        return (*plies, *self.line) if self.faces else ()


def turn_ends(game: Duel[S], state: S, seat: int) -> Iterator[S]:
    """Every way in which this seat's turn can end without a roll."""
    return (end for _, end in _ways_on(game, state, seat))


def _ways_on(game: Duel[S], state: S, seat: int) -> Iterator[tuple[Line, S]]:
    if state.ended or state.turn != seat:
        yield (), state
        return
    for move in game.moves(state, seat):
        if not move.is_roll:
            for rest, end in _ways_on(game, played(game, state, seat, move), seat):
                yield (Ply(seat, move), *rest), end


def winning_line(game: Duel[S], state: S) -> Line:
    """How the mover wins this turn with no roll, if they can."""
    seat = state.turn
    for move in game.tries_for_a_win(state):
        after = played(game, state, seat, move)
        if after.ended:
            return (Ply(seat, move),)
        if after.turn == seat and (rest := winning_line(game, after)):
            return (Ply(seat, move), *rest)
    return ()


def can_win(game: Duel[S], state: S) -> bool:
    return bool(winning_line(game, state))


def rolls(game: Duel[S], state: S) -> list[tuple[Ply, S]]:
    """Each way that the mover's die could land, if they may roll it."""
    seat = state.turn
    ways = () if game.refusal(state, seat, Roll()) else EVERY_FACE
    return [(Ply(seat, Roll(), way), played(game, state, seat, Roll(), way)) for way, _ in ways]


def win_by_rolling(game: Duel[S], state: S) -> Threat:
    wins = [(roll, *line) for roll, rolled in rolls(game, state) if (line := winning_line(game, rolled))]
    return Threat(len(wins), *wins[:1])


@lru_cache(maxsize=256)
def threat_in(game: Duel[S], state: S) -> Threat:
    """The mover's best chance of a win this turn."""
    stop_if_unwanted()
    return Threat(SURE, line) if (line := winning_line(game, state)) else win_by_rolling(game, state)


def safest_way(game: Duel[S], state: S, seat: int) -> tuple[Line, Threat]:
    """How this seat ends its turn most safely without a roll, and what the rival can do then."""
    best: tuple[Line, Threat] | None = None
    for line, end in _ways_on(game, state, seat):
        threat = Threat() if end.ended else threat_in(game, end)
        if not threat.faces:
            return line, threat
        if best is None or threat.faces < best[1].faces:
            best = line, threat
    return best or ((), Threat())


def threat_after(game: Duel[S], state: S, move: Move) -> Threat:
    """The least that the rival can be left with. May assume that the move rolls nothing."""
    return safest_way(game, played(game, state, state.turn, move), state.turn)[1]


def wins_with(game: Duel[S], state: S, move: Move) -> Line:
    """The way to a win this turn that starts with this move, if there is one."""
    ply, after = Ply(state.turn, move), played(game, state, state.turn, move)
    rest = winning_line(game, after) if after.turn == state.turn and not after.ended else ()
    return (ply, *rest) if after.ended or rest else ()


def gives_the_game_away(game: Duel[S], state: S, move: Move) -> bool:
    """However the turn goes on from this move, the rival can then win with no roll."""
    if move.is_roll:
        return False
    ends = list(turn_ends(game, played(game, state, state.turn, move), state.turn))
    return bool(ends) and not any(end.ended for end in ends) and all(can_win(game, end) for end in ends)


def safety(game: Duel[S], state: S, move: Move) -> int:
    """Highest for a move that wins this turn, and otherwise the lower, the likelier the rival is to win."""
    return 1 if wins_with(game, state, move) else -threat_after(game, state, move).faces


def safe_rolls(game: Duel[S], state: S) -> int:
    """The faces after which the mover could leave the rival no win."""
    return sum(not safest_way(game, rolled, state.turn)[1].faces for _, rolled in rolls(game, state))
