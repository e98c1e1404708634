"""Play the rivals against each other, and write their results and ratings to assets/ladder.json.

Only games that the file lacks are played, so it can be stopped and run again.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.intervals import wilson_interval
from benchmarks.rival_games import result
from benchmarks.rival_ratings import fitted

from knotdice.engine.kinds import RIVALS
from knotdice.games.registry import GAMES
from knotdice.store.history.ladder import TABLE

# Games for each pair of neighbours, from the foot. Those who look further take longer.
NEIGHBOURS = {
    "fast": (80,) * 7,
    "fast-too": (60,) * 7,
    "yarn": (200, 200, 200, 120, 100, 60, 40),
    "osbox": (48, 48, 48, 48, 48, 48, 48),
    "coillte": (160, 120, 100, 70, 60, 90, 100),
    "snakes": (300,) * 7,
    "distance": (300, 300, 300, 300, 120, 60, 40),
    "minarets": (120, 120, 120, 120, 120, 48, 72),
}
# Where neighbours are too close to tell apart, rivals further apart fix the ladder's length.
FURTHER = {"minarets": {(0, 5): 480, (0, 7): 120}}
AGAINST_RANDOM = {"minarets": 240}  # The High King's games, which show how much room luck leaves.
_FRESH = 10_000  # Games. A fresh start moves on by so many, so no rival is rated on deals that shaped it.
SIGNS = "=+-"  # By a result: undecided, the higher rival is ahead, or it is behind.


def pairs(game_id: str) -> Iterator[tuple[str, str, int]]:
    """The lower rival, the higher one, and their number of games."""
    for (lower, higher), games in zip(pairwise(RIVALS), NEIGHBOURS[game_id], strict=True):
        yield lower, higher, games
    for (low, high), games in FURTHER.get(game_id, {}).items():
        yield RIVALS[low], RIVALS[high], games
    if game_id in AGAINST_RANDOM:
        yield "random", RIVALS[-1], AGAINST_RANDOM[game_id]


def played(game_id: str, lower: str, higher: str, number: int) -> str:
    return SIGNS[result(GAMES[game_id], higher, lower, number, f"ladder {lower} {higher}")]


def rated(game_id: str, first: int, results: dict[str, str]) -> dict[str, object]:
    """Each pair's results begin with the game numbered `first`."""
    counts = {}
    for pair, signs in results.items():
        if {*pair.split()} <= {*RIVALS}:
            low, high = map(RIVALS.index, pair.split())
            counts[low, high] = (signs.count("+"), signs.count("-"))
    ratings, errors = fitted(counts, len(RIVALS))
    seats = GAMES[game_id].info.players[0]
    return {"seats": seats, "ratings": ratings, "errors": errors, "first": first, "results": results}


def write(table: dict[str, Any]) -> None:
    text = json.dumps(table).replace(', "', ',\n  "').replace("}},\n ", "}},\n")
    TABLE.write_text(text + "\n", encoding="utf-8")


def show(game_id: str, entry: dict[str, Any]) -> None:
    print(game_id, *map("{} ± {}".format, entry["ratings"], entry["errors"]), sep="  ")
    for pair, signs in entry["results"].items():
        won, lost = signs.count("+"), signs.count("-")
        low, high = wilson_interval(won, won + lost)
        print(f"  {pair}: {won}-{lost} of {len(signs)}, {won / (won + lost):.0%} ({low:.0%}-{high:.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(NEIGHBOURS), help="the one game to play")
    parser.add_argument("--afresh", action="store_true", help="start again on new deals, for a changed rival")
    parser.add_argument("--times", type=float, default=1, help="play so many times the usual games")
    arguments = parser.parse_args()
    table = json.loads(TABLE.read_text(encoding="utf-8"))
    for game_id in [arguments.only] if arguments.only else NEIGHBOURS:
        entry = table.get(game_id, {"first": 0, "results": {}})
        first, results = (
            (entry["first"] + _FRESH, {}) if arguments.afresh else (entry["first"], entry["results"])
        )
        for lower, higher, games in pairs(game_id):
            signs = results.get(pair := f"{lower} {higher}", "")
            numbers = range(first + len(signs), first + 2 * round(games * arguments.times / 2))
            results[pair] = signs + "".join(played(game_id, lower, higher, number) for number in numbers)
            table[game_id] = rated(game_id, first, results)
            write(table)
            print(f"{game_id}: played {pair}", flush=True)
        show(game_id, table[game_id])


if __name__ == "__main__":
    main()
