"""A player's best knots, found by replaying the best of their wins."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from knotdice.core.board import Board
from knotdice.core.errors import KnotDiceError
from knotdice.games.registry import GAMES, read_match
from knotdice.jobs.stopping import stop_if_unwanted
from knotdice.screens.knots import best_knot, merit
from knotdice.store import files
from knotdice.store.history.index import PastGame

MOST_KNOTS = 4


class WonKnot(NamedTuple):
    """A knot, and the game that it was made in."""

    knot: Board
    game: str


def best_knots(folder: Path, won: Iterable[tuple[int, PastGame]]) -> list[WonKnot]:
    """Work for a job. Only the few highest scores at each game are replayed."""
    chosen: dict[str, list[PastGame]] = {}
    for _, game in sorted(won, key=lambda each: -each[0]):
        if not GAMES[game.game].info.timed and len(own := chosen.setdefault(game.game, [])) < MOST_KNOTS:
            own.append(game)
    found: dict[Board, WonKnot] = {}
    for game in (each for own in chosen.values() for each in own):
        stop_if_unwanted()
        if knot := _knot_in(folder / game.file, files.stamp(folder / game.file)):
            found.setdefault(knot, WonKnot(knot, game.game))
    return sorted(found.values(), key=lambda each: -merit(each.knot))[:MOST_KNOTS]


@lru_cache(maxsize=512)
def _knot_in(path: Path, stamp: object) -> Board | None:
    try:
        return best_knot(files.load(path, read_match))
    except KnotDiceError:
        return None  # Saved games says what is wrong with it.
