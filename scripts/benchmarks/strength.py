"""How well the computer players play, and how fast they and the rules run."""

import math
import statistics
from collections.abc import Sequence
from typing import Any, NamedTuple

from knotdice.bots.simulate import simulate
from knotdice.match.match import Match
from knotdice.rules.game import Outcome
from knotdice.rules.registry import GAMES, find_game

SEED = 7_000  # Keep these seeds for measuring. Tune on others.
Z_95 = 1.96
MOVES_PER_SECOND = 10_000
SLOWEST_MOVE_SECONDS = 1.0
SCORE_RATIO = 3
_SPEED_RUNS, _GAMES_PER_RUN = 5, 40


class Contest(NamedTuple):
    game: str
    kinds: tuple[str, ...]  # The first is the one that is measured.
    target: float | None = None
    decided_only: bool = False


_DUELS = ("yarn", "osbox", "coillte", "distance")
CONTESTS = (
    Contest("kells", ("hard",), 0.8),
    *(Contest("kells", (kind,)) for kind in ("medium", "easy", "random")),
    *(Contest(game, ("hard", "random"), 0.9) for game in _DUELS),
    *(Contest(game, ("hard", "easy"), 0.7, decided_only=True) for game in _DUELS),
    Contest("snakes", ("hard", "random"), 0.8),
    Contest("snakes", ("hard", "easy"), decided_only=True),
    Contest("minarets", ("hard", "random", "random"), 0.6),
)
CAMPAIGNS = ("book", "abbey")
# The set-ups with the most to think about.
HEAVIEST: dict[str, tuple[int, tuple[str, ...]]] = {
    "kells": (4, ()),
    "book": (4, ()),
    "abbey": (4, ()),
    "yarn": (2, ()),
    "osbox": (2, ("any-side", "crossings")),
    "coillte": (2, ()),
    "snakes": (4, ()),
    "distance": (4, ()),
    "minarets": (4, ("sets=2",)),
}


def strength(games: int = 200, only: str | None = None) -> dict[str, object]:
    """One entry a contest. Each has `value`, its 95% `interval`, `target` and `met` (None with no target)."""
    if only is not None:
        find_game(only)
    figures: dict[str, object] = {}
    for contest in CONTESTS:
        if only in (None, contest.game):
            figures[f"{contest.game}: {' v '.join(contest.kinds)}"] = _win_rate(contest, games)
    for game in CAMPAIGNS:
        if only in (None, game):
            figures[f"{game}: hard / easy"] = _score_ratio(game, games)
    return figures


def speed() -> dict[str, object]:
    """Random play through `simulate`, and the longest that `hard` thinks in each game's heaviest set-up."""
    rates = {game: _random_play(game) for game, rules in GAMES.items() if not rules.info.timed}
    median = round(statistics.median(rate["value"] for rate in rates.values()))
    thinking = {game: _slowest_move(game, *set_up) for game, set_up in HEAVIEST.items()}
    slowest = max(thinking.values())
    return {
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


def wilson_interval(wins: int, games: int) -> list[float]:
    """The 95% interval of a share. Unlike the usual one, it keeps its width when every game is won."""
    centre = wins + Z_95**2 / 2
    reach = Z_95 * math.sqrt(wins * (games - wins) / max(games, 1) + Z_95**2 / 4)
    return [round((centre + sign * reach) / (games + Z_95**2), 3) for sign in (-1, 1)]


def _rotated(game: str, kinds: Sequence[str], games: int) -> list[tuple[int, Outcome | None]]:
    """The first kind's seat and the outcome, game by game. It takes each seat equally often."""
    results: list[tuple[int, Outcome | None]] = []
    for seat in range(len(kinds)):

        def note(_: int, match: Match[Any], seat: int = seat) -> None:
            results.append((seat, match.outcome))

        seated = [kinds[(each - seat) % len(kinds)] for each in range(len(kinds))]
        simulate(GAMES[game](len(kinds)), seated, math.ceil(games / len(kinds)), SEED + seat, note)
    return results


def _win_rate(contest: Contest, games: int) -> dict[str, object]:
    results = _rotated(contest.game, contest.kinds, games)
    decided = [seat in outcome.winners for seat, outcome in results if outcome and outcome.winners]
    wins, counted = sum(decided), len(decided if contest.decided_only else results)
    share = wins / max(counted, 1)
    return {
        "measure": "share of decided games won" if contest.decided_only else "share of games won",
        "value": round(share, 3),
        "interval": wilson_interval(wins, counted),
        "target": contest.target,
        "met": None if contest.target is None else share >= contest.target,
        "games": len(results),
        "wins": wins,
        "decided": len(decided),
        "unfinished": sum(outcome is None for _, outcome in results),
    }


def _mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    """The error is half the width of the 95% interval."""
    spread = statistics.stdev(values) if len(values) > 1 else 0
    return statistics.fmean(values), Z_95 * spread / math.sqrt(len(values))


def _score_ratio(game: str, games: int) -> dict[str, object]:
    (hard, hard_error), (easy, easy_error) = (
        _mean_and_error([outcome.scores[0] if outcome else 0 for _, outcome in _rotated(game, [kind], games)])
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


def _random_play(game: str) -> dict[str, int]:
    rules = GAMES[game](min(GAMES[game].info.players))
    kinds = ["random"] * rules.players
    runs = (simulate(rules, kinds, _GAMES_PER_RUN, SEED + run, lambda *_: None) for run in range(_SPEED_RUNS))
    mean, error = _mean_and_error([run.moves / run.seconds for run in runs])
    return {"value": round(mean), "error": round(error)}


def _slowest_move(game: str, players: int, options: Sequence[str]) -> float:
    kinds = ["hard", "easy"] * (players // 2)
    summary = simulate(GAMES[game](players, options), kinds, 3, SEED, lambda *_: None)
    return round(summary.slowest_move_seconds, 2)
