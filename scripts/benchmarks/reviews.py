"""Whether a review blames the right moves: blunders that were planted, and weak play, but never `hard`'s."""

import os
import statistics
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any

from benchmarks.blunders import BLUNDERS
from benchmarks.opponents import hard
from knotdice.bots.questions import PastMove, SeatView
from knotdice.engine.match import Match
from knotdice.engine.moves import Move
from knotdice.games.registry import GAMES
from knotdice.table.review.report import reviewed

SEED = 13_000  # Keep these seeds for measuring. Tune on others.
GAMES_EACH, LEAST_FOUND, LEAST_FAULTED = 10, 0.8, 0.8
_MOST_MOVES, _MOST_PLANTED = 150, 3
REVIEWED = [game for game, spec in GAMES.items() if spec.strategy.scale]


def at_random(match: Match[Any], seat: int) -> Move:
    return GAMES[match.game.info.id].strategy.choose("random", SeatView.of(match, seat))


def first_legal(match: Match[Any], seat: int) -> Move:
    return match.game.moves(match.state, seat)[0]


PLAYERS: dict[str, Callable[[Match[Any], int], Move]] = {
    "hard": hard,
    "random": at_random,
    "first legal move": first_legal,
}


def reviews(games: int = GAMES_EACH, only: str | None = None) -> dict[str, object]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    seeds = range(SEED, SEED + games)
    figures: dict[str, object] = {}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for game in (each for each in REVIEWED if only in (None, each)):
            costs = {name: list(pool.map(partial(charged, game, name), seeds)) for name in PLAYERS}
            found = [each for game_found in pool.map(partial(planted, game), seeds) for each in game_found]
            figures[game] = {
                "mean cost a game": {name: round(statistics.fmean(each), 2) for name, each in costs.items()},
                "games with a fault": {name: sum(map(bool, each)) for name, each in costs.items()},
                "blunders planted": len(found),
                "blunders found": sum(found),
                "met": not any(costs["hard"])
                and sum(map(bool, costs["random"])) >= LEAST_FAULTED * games
                and sum(found) >= LEAST_FOUND * len(found) > 0,
            }
    return figures


def played_by(game: str, player: str, seed: int) -> tuple[Match[Any], int]:
    """A game in which that player has one seat, which it gives, and `hard` any others.

    A Book or an Abbey is closed after one page, and a duel that drags on is agreed drawn.
    """
    spec = GAMES[game]
    match = spec.new_match(["hard"] * spec.info.players[0], seed)
    own = seed % len(match.players)
    while active := match.game.active(match.state):
        rules, state, seat = match.game, match.state, min(active)
        if rules.info.cooperative and rules.is_between_rounds(state):
            move = rules.moves(state, seat)[-1]
        elif len(match.log) >= _MOST_MOVES and rules.concessions(state, seat):
            move = rules.concessions(state, seat)[-1]
        else:
            move = (PLAYERS[player] if seat == own else hard)(match, seat)
        match.play(seat, move)
    return match, own


def charged(game: str, player: str, seed: int) -> float:
    """What the review says that all of that player's moves cost, in the game's own measure."""
    match, seat = played_by(game, player, seed)
    account = reviewed(match, GAMES[game].strategy)
    return sum(
        account.weight(mistake) for at, mistake in account.mistakes.items() if match.log[at].seat == seat
    )


def planted(game: str, seed: int) -> list[bool]:
    """For the last few places in a game of `hard`'s that allow a blunder: whether the review marks it."""
    whole, _ = played_by(game, "hard", seed)
    found: list[bool] = []
    for index, event in reversed(list(enumerate(whole.log))):
        match = whole.until(index)
        if len(found) < _MOST_PLANTED and (blunder := BLUNDERS[game](match.game, match.state, event)):
            match.play(event.seat, blunder)
            found.append(bool(GAMES[game].strategy.examine(PastMove.of(match, index)).mistake))
    return found
