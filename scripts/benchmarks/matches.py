"""`hard` against OpenSpiel's `MCTSBot`, and at Kells in every company."""

import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any, NamedTuple

from benchmarks.intervals import mean_and_error, wilson_interval
from benchmarks.luck import luck_of_the_rolls
from benchmarks.opponents import SIMULATIONS, Opponent, hard, mcts
from knotdice.engine.chance import seeded
from knotdice.engine.game import Outcome
from knotdice.engine.match import Match
from knotdice.games.registry import GAMES

SEED = 9_000  # Keep these seeds for measuring. Tune on others.
MOVE_CAP = 300  # A duel that gets this far is undecided.


class Matchup(NamedTuple):
    """A game, with the seats and options that it is measured with."""

    game: str
    seats: int = 2
    options: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return ", ".join((self.game, *[f"{self.seats} hard"] * (self.game == "kells"), *self.options))


# Each with the number of games, and the least share to win, if it has a target.
KELLS = (
    (Matchup("kells", 1), 1000, 0.87),
    (Matchup("kells", 2), 200, None),
    (Matchup("kells", 3), 200, None),
    (Matchup("kells", 1, ("advanced",)), 200, None),
)
DUELS = ((Matchup("distance"), 40, 0.75),)  # Here the share is of the games that were decided.


def matches(games: int | None = None, only: str | None = None) -> dict[str, object]:
    """One entry a contest, as in `strength`. `only` picks those with this in their names."""
    runs = {
        matchup.name: partial(_kells, matchup, games or count, target) for matchup, count, target in KELLS
    }
    for matchup, count, target in DUELS:
        runs[f"{matchup.name}: hard v MCTS at {SIMULATIONS}"] = partial(
            _duel, matchup, games or count, target
        )
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return {name: run(pool) for name, run in runs.items() if (only or "") in name}


def play(matchup: Matchup, players: Sequence[Opponent], number: int) -> Outcome | None:
    return _match(matchup, players, number).outcome


def win_and_luck(matchup: Matchup, number: int) -> tuple[bool, float]:
    match = _match(matchup, [hard] * matchup.seats, number)
    return bool(match.outcome and match.outcome.winners), luck_of_the_rolls(match)


def _match(matchup: Matchup, players: Sequence[Opponent], number: int) -> Match[Any]:
    match = GAMES[matchup.game].new_match(
        ["hard"] * matchup.seats, seeded(SEED)(number, 2**48), matchup.options
    )
    while len(match.log) < MOVE_CAP and (active := match.game.active(match.state)):
        seat = min(active)
        match.play(seat, players[seat](match, seat))
    return match


def _interval(values: Sequence[float]) -> list[float]:
    mean, error = mean_and_error(values)
    return [round(mean - error, 3), round(mean + error, 3)]


def _share(wins: int, games: int, target: float | None) -> dict[str, object]:
    share = wins / max(games, 1)
    interval = wilson_interval(wins, games)
    return {
        "value": round(share, 3),
        "interval": interval,
        "target": target,
        "met": None if target is None else share >= target,
        "wins": wins,
    }


def _kells(
    matchup: Matchup, games: int, target: float | None, pool: ProcessPoolExecutor
) -> dict[str, object]:
    results = list(pool.map(partial(win_and_luck, matchup), range(games)))
    wins, less_luck = sum(won for won, _ in results), [won - luck for won, luck in results]
    return _share(wins, games, target) | {"less luck": _interval(less_luck), "games": games}


def _duel(matchup: Matchup, games: int, target: float, pool: ProcessPoolExecutor) -> dict[str, object]:
    """Each deal is played from both seats."""
    wins = losses = 0
    for seat, players in enumerate(((hard, mcts), (mcts, hard))):
        for outcome in pool.map(partial(play, matchup, players), range(games // 2)):
            if outcome and outcome.winners:
                wins, losses = wins + (seat in outcome.winners), losses + (seat not in outcome.winners)
    return _share(wins, wins + losses, target) | {"losses": losses, "games": games // 2 * 2}
