"""Whether players of any strength come to be offered a rival whom they beat about half of the time."""

import statistics
from collections.abc import Callable
from random import Random

from benchmarks.intervals import wilson_interval
from benchmarks.rival_games import result
from knotdice.engine.kinds import RIVALS
from knotdice.games.registry import find_game
from knotdice.store.history.ladder import RivalLadder, chance, ladders

GAMES_TO_SETTLE, EVEN = 15, (0.4, 0.6)
_STRENGTHS, _PLAYERS = 15, 1000  # Evenly from the foot of a ladder to its top; and so many of each.


def offered_last(ladder: RivalLadder, play: Callable[[str], int]) -> str:
    """A newcomer plays whoever is offered. Gives the rival for the last game."""
    rating = ladder.newcomer
    for _ in range(GAMES_TO_SETTLE - 1):
        rival = ladder.nearest(rating.points)[0]
        rating = ladder.after(rating, [(rival, play(rival))])
    return ladder.nearest(rating.points)[0]


def simulated_wins(ladder: RivalLadder, strength: float, players: int, luck: Random) -> float:
    """The share of last games that is won by players whose results are drawn as the ratings predict."""

    def play(rival: str) -> int:
        return 1 if luck.random() < chance(strength, ladder.ratings[rival]) else -1

    return statistics.fmean(
        chance(strength, ladder.ratings[offered_last(ladder, play)]) for _ in range(players)
    )


def by_strength(ladder: RivalLadder, players: int = _PLAYERS) -> list[float]:
    foot, top, luck = ladder.ratings[RIVALS[0]], ladder.ratings[RIVALS[-1]], Random(1)
    strengths = (foot + (top - foot) * step / (_STRENGTHS - 1) for step in range(_STRENGTHS))
    return [simulated_wins(ladder, strength, players, luck) for strength in strengths]


def _played_wins(game_id: str, games: int) -> dict[str, object]:
    """With no model: each rival in turn is the newcomer, in real games, and then plays on for so many."""
    spec, ladder, results = find_game(game_id), ladders()[game_id], []
    for kind in RIVALS:
        rating = ladder.newcomer
        for number in range(GAMES_TO_SETTLE - 1 + games):
            rival = ladder.nearest(rating.points)[0]
            went = result(spec, kind, rival, 2 * number + number % 2, f"climbing as {kind}")
            rating = ladder.after(rating, [(rival, went)])
            results += [went] * (number >= GAMES_TO_SETTLE - 1)
    won, decided = results.count(1), len(results) - results.count(0)
    return {"share": round(won / decided, 3), "decided": decided, "interval": wilson_interval(won, decided)}


def ladder(games: int = 0, only: str = "") -> dict[str, object]:
    """With `games`, it also plays real ones."""
    if only and only not in ladders():
        raise SystemExit(f"--only is one of {', '.join(ladders())}")
    chosen = {only: ladders()[only]} if only else ladders()
    shares = {game_id: by_strength(each) for game_id, each in chosen.items()}
    return {
        "matched_wins": {game_id: round(statistics.fmean(each), 3) for game_id, each in shares.items()},
        "least_and_most": {
            game_id: [round(min(each), 3), round(max(each), 3)] for game_id, each in shares.items()
        },
        "target": EVEN,
        "met": all(EVEN[0] <= share <= EVEN[1] for each in shares.values() for share in each),
        **({"played_wins": {game_id: _played_wins(game_id, games) for game_id in chosen}} if games else {}),
    }
