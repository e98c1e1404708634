"""`hard` against the first release's `hard` and against OpenSpiel, and at Kells in every company."""

import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from operator import sub
from typing import Any, NamedTuple

from benchmarks.intervals import mean_and_error, wilson_interval
from benchmarks.luck import luck_of_the_rolls
from benchmarks.opponents import SIMULATIONS, Opponent, hard, mcts, release
from knotdice.engine.chance import seeded
from knotdice.engine.game import Outcome
from knotdice.engine.match import Match
from knotdice.games.registry import GAMES

SEED = 9_000  # Keep these seeds for measuring. Tune on others.
MOVE_CAP = 300  # A duel that gets this far is undecided.


class Table(NamedTuple):
    game: str
    seats: int = 2
    options: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return ", ".join((self.game, *[f"{self.seats} hard"] * (self.game == "kells"), *self.options))


SOLO, SOLO_GAMES, SOLO_TARGET = Table("kells", 1), 1000, 0.87
TEAMS, TEAM_GAMES = (Table("kells", 2), Table("kells", 3), Table("kells", 1, ("advanced",))), 200
# Each with its opponent, the number of games, and the least share of the decided ones to win.
DUELS = (
    (Table("distance"), release, 200, 0.65),
    (Table("osbox"), release, 60, 0.65),
    (Table("yarn"), release, 100, 0.65),
    (Table("yarn", 2, ("advanced",)), release, 60, 0.65),
    (Table("coillte"), release, 60, 0.65),
    (Table("distance"), mcts, 40, 0.75),
)


def matches(games: int | None = None, only: str | None = None) -> dict[str, object]:
    """One entry a contest, as in `strength`. `only` picks those with this in their names."""
    contests = {SOLO.name: partial(_solo, games or SOLO_GAMES)}
    for table in TEAMS:
        contests[f"{table.name}: beside the release"] = partial(_team, table, games or TEAM_GAMES)
    for table, opponent, count, target in DUELS:
        name = "the release" if opponent is release else f"MCTS at {SIMULATIONS}"
        contests[f"{table.name}: hard v {name}"] = partial(_duel, table, opponent, games or count, target)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return {name: contest(pool) for name, contest in contests.items() if (only or "") in name}


def play(table: Table, players: Sequence[Opponent], number: int) -> Outcome | None:
    return _match(table, players, number).outcome


def win_and_luck(table: Table, player: Opponent, number: int) -> tuple[bool, float]:
    match = _match(table, [player] * table.seats, number)
    return bool(match.outcome and match.outcome.winners), luck_of_the_rolls(match)


def _match(table: Table, players: Sequence[Opponent], number: int) -> Match[Any]:
    match = GAMES[table.game].new_match(["hard"] * table.seats, seeded(SEED)(number, 2**48), table.options)
    while len(match.log) < MOVE_CAP and (active := match.game.active(match.state)):
        seat = min(active)
        match.play(seat, players[seat](match, seat))
    return match


def _wins(
    pool: ProcessPoolExecutor, table: Table, player: Opponent, games: int
) -> tuple[list[bool], list[float]]:
    """Each game's result, and that result less its luck."""
    results = list(pool.map(partial(win_and_luck, table, player), range(games)))
    return [won for won, _ in results], [won - luck for won, luck in results]


def _interval(values: Sequence[float]) -> list[float]:
    mean, error = mean_and_error(values)
    return [round(mean - error, 3), round(mean + error, 3)]


def _share(wins: int, games: int, target: float) -> dict[str, object]:
    share = wins / max(games, 1)
    interval = wilson_interval(wins, games)
    return {
        "value": round(share, 3),
        "interval": interval,
        "target": target,
        "met": share >= target,
        "wins": wins,
    }


def _solo(games: int, pool: ProcessPoolExecutor) -> dict[str, object]:
    wins, skill = _wins(pool, SOLO, hard, games)
    return _share(sum(wins), games, SOLO_TARGET) | {"less luck": _interval(skill), "games": games}


def _team(table: Table, games: int, pool: ProcessPoolExecutor) -> dict[str, object]:
    """Both are dealt the same dice. A lead counts only if its whole interval is above nothing."""
    (ours, our_skill), (theirs, their_skill) = (_wins(pool, table, each, games) for each in (hard, release))
    lead = _interval(list(map(sub, our_skill, their_skill)))
    return {
        "value": round(sum(ours) / games, 3),
        "interval": wilson_interval(sum(ours), games),
        "release": round(sum(theirs) / games, 3),
        "lead": _interval(list(map(sub, ours, theirs))),
        "lead less luck": lead,
        "met": lead[0] > 0,
        "games": games,
    }


def _duel(
    table: Table, opponent: Opponent, games: int, target: float, pool: ProcessPoolExecutor
) -> dict[str, object]:
    """Each deal is played from both seats."""
    wins = losses = 0
    for seat, players in enumerate(((hard, opponent), (opponent, hard))):
        for outcome in pool.map(partial(play, table, players), range(games // 2)):
            if outcome and outcome.winners:
                wins, losses = wins + (seat in outcome.winners), losses + (seat not in outcome.winners)
    return _share(wins, wins + losses, target) | {"losses": losses, "games": games // 2 * 2}
