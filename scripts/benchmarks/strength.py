"""How well the computer players play, and how fast they and the rules run."""

import math
import random
import statistics
import time
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

from benchmarks.intervals import mean_and_error, wilson_interval
from knotdice.bots.players import BOTS
from knotdice.engine.game import Outcome
from knotdice.engine.match import Match
from knotdice.games.registry import GAMES, find_game
from knotdice.games.spec import GameSpec

SEED = 7_000  # Keep these seeds for measuring. Tune on others.
MOVES_PER_SECOND = 10_000
BESIDE_CHESS = 0.35
SLOWEST_MOVE_SECONDS = 1.0
SCORE_RATIO = 3
_SPEED_RUNS, _GAMES_PER_RUN, _CHESS_GAMES = 9, 40, 5


class Contest(NamedTuple):
    game: str
    kinds: tuple[str, ...]  # The first is the one that is measured.

    @property
    def name(self) -> str:
        return f"{self.game}: {' v '.join(self.kinds)}"

    @property
    def decided_only(self) -> bool:
        """Against a player who tries, draws are common, and say little."""
        return "easy" in self.kinds[1:]


# The games that computer players take seats in. A race's rivals are measured in `races`.
THINKING_GAMES = {
    game: spec for game, spec in GAMES.items() if spec.card.has_computers and not spec.info.timed
}
# The least share to win, by a contest's name. One that is not here is measured all the same.
TARGETS = {
    "kells: hard": 0.8,
    **{f"{game}: hard v random": 0.9 for game in ("yarn", "osbox", "coillte", "distance")},
    **{f"{game}: hard v easy": 0.7 for game in ("yarn", "osbox", "coillte", "distance")},
    "snakes: hard v random": 0.8,
    "minarets: hard v random v random": 0.6,
}


def contests(spec: GameSpec) -> list[Contest]:
    """With the fewest players: every kind by itself in a team game, and otherwise `hard` against the weak."""
    game, seats = spec.info.id, spec.info.players[0]
    if spec.info.cooperative:
        return [Contest(game, (kind,) * seats) for kind in reversed(BOTS)]
    rivals = ("random", "easy") if seats == 2 else ("random",)
    return [Contest(game, ("hard", *[kind] * (seats - 1))) for kind in rivals]


def strength(games: int = 200, only: str | None = None) -> dict[str, object]:
    """One entry a contest. Each has `value`, its 95% `interval`, `target` and `met` (None with no target)."""
    figures: dict[str, object] = {}
    for spec in THINKING_GAMES.values() if only is None else [find_game(only)]:
        if spec.library_entry:  # It is played for its score, and can hardly be lost.
            figures[f"{spec.info.id}: hard / easy"] = _score_ratio(spec.info.id, games)
        else:
            figures |= {contest.name: _win_rate(contest, games) for contest in contests(spec)}
    return figures


def speed() -> dict[str, object]:
    """Random play through `simulate`, and the longest that `hard` thinks in each game."""
    rates = {game: _random_play(spec) for game, spec in GAMES.items() if not spec.info.timed}
    median = round(statistics.median(rate["value"] for rate in rates.values()))
    thinking = {game: _slowest_move(spec) for game, spec in THINKING_GAMES.items()}
    slowest, least = max(thinking.values()), min(rate["beside chess"] for rate in rates.values())
    return {
        "slowest game beside python-chess": {
            "value": least,
            "target": BESIDE_CHESS,
            "met": least >= BESIDE_CHESS,
        },
        "median moves a second": {
            "value": median,
            "target": MOVES_PER_SECOND,
            "met": median >= MOVES_PER_SECOND,
            "games": rates,
        },
        "slowest hard move, seconds": {
            "value": slowest,
            "target": SLOWEST_MOVE_SECONDS,
            "met": slowest <= SLOWEST_MOVE_SECONDS,
            "games": thinking,
        },
    }


def _rotated(game: str, kinds: Sequence[str], games: int) -> list[tuple[int, Outcome | None]]:
    """The first kind's seat and the outcome, game by game. It takes each seat equally often."""
    results: list[tuple[int, Outcome | None]] = []
    for seat in range(len(kinds)):

        def note(_: int, match: Match[Any], seat: int = seat) -> None:
            results.append((seat, match.outcome))

        seated = [kinds[(each - seat) % len(kinds)] for each in range(len(kinds))]
        GAMES[game].simulate(seated, math.ceil(games / len(kinds)), SEED + seat, each_game=note)
    return results


def _win_rate(contest: Contest, games: int) -> dict[str, object]:
    results = _rotated(contest.game, contest.kinds, games)
    decided = [seat in outcome.winners for seat, outcome in results if outcome and outcome.winners]
    wins, counted = sum(decided), len(decided if contest.decided_only else results)
    share, target = wins / max(counted, 1), TARGETS.get(contest.name)
    return {
        "measure": "share of decided games won" if contest.decided_only else "share of games won",
        "value": round(share, 3),
        "interval": wilson_interval(wins, counted),
        "target": target,
        "met": None if target is None else share >= target,
        "games": len(results),
        "wins": wins,
        "decided": len(decided),
        "unfinished": sum(outcome is None for _, outcome in results),
    }


def _score_ratio(game: str, games: int) -> dict[str, object]:
    (hard, hard_error), (easy, easy_error) = (
        mean_and_error([outcome.scores[0] if outcome else 0 for _, outcome in _rotated(game, [kind], games)])
        for kind in ("hard", "easy")
    )
    ratio, interval = None, None
    if easy:
        error = math.hypot(hard_error, hard / easy * easy_error) / easy
        ratio, interval = round(hard / easy, 2), [round(hard / easy + each, 2) for each in (-error, error)]
    return {
        "measure": "ratio of mean scores",
        "value": ratio,
        "interval": interval,
        "target": SCORE_RATIO,
        "met": hard > 0 and hard >= SCORE_RATIO * easy,
        "games": games,
        "hard": {"mean": round(hard, 1), "error": round(hard_error, 1)},
        "easy": {"mean": round(easy, 1), "error": round(easy_error, 1)},
    }


def _random_play(spec: GameSpec) -> dict[str, float]:
    """Runs of the game and of chess take turns, since the machine's speed drifts."""
    rates, ratios = [], []
    for run in range(_SPEED_RUNS):
        summary = spec.simulate(["random"] * spec.info.players[0], _GAMES_PER_RUN, SEED + run)
        rates.append(summary.moves / summary.seconds)
        ratios.append(rates[-1] / _random_chess(SEED + run))
    mean, error = mean_and_error(rates)
    return {"value": round(mean), "error": round(error), "beside chess": round(statistics.median(ratios), 2)}


def _random_chess(seed: int) -> float:
    """Moves a second."""
    import chess

    choose, moves, started = random.Random(seed).choice, 0, time.perf_counter()
    for _ in range(_CHESS_GAMES):
        board = chess.Board()
        while not board.is_game_over():
            board.push(choose(list(board.legal_moves)))
        moves += board.ply()
    return moves / (time.perf_counter() - started)


def _slowest_move(spec: GameSpec) -> float:
    """With the most players, and with no options and then all of them."""
    kinds = list(islice(cycle(["hard", "easy"]), spec.info.players[-1]))
    every_option = tuple(option.usage for option in spec.info.options)
    runs = (spec.simulate(kinds, 3, SEED, options) for options in {(), every_option})
    return round(max(run.slowest_move_seconds for run in runs), 2)
