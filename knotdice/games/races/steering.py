"""Which open end each direction leads to."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TypeAlias

from knotdice.core.board import Cell
from knotdice.games.races.racer import DIRECTIONS, Press

Signposts: TypeAlias = Mapping[Cell, Mapping[Press, Cell]]


def nearest_the_tray(ends: tuple[Cell, ...]) -> Cell:
    """The leftmost of the lowest."""
    return min(ends, key=lambda end: (-end[1], end[0]))


@lru_cache(maxsize=1024)
def signposts(ends: tuple[Cell, ...]) -> Signposts:
    """The nearest end that lies squarely that way, or else the nearest that lies that way at all.

    Now and then that would leave an end out of reach. Each diagonal then counts as square for one direction,
    which never does.
    """
    found = _signposts(ends, lambda ahead, aside: abs(aside) < ahead)
    if all(len(_paths(found, end)) == len(ends) for end in ends):
        return found
    return _signposts(ends, lambda ahead, aside: -ahead < aside <= ahead)


@lru_cache(maxsize=1024)
def paths(ends: tuple[Cell, ...], start: Cell) -> dict[Cell, tuple[Press, ...]]:
    """The fewest directions that lead to each end."""
    return _paths(signposts(ends), start)


def _signposts(ends: tuple[Cell, ...], is_square: Callable[[int, int], bool]) -> Signposts:
    found: dict[Cell, dict[Press, Cell]] = {start: {} for start in ends}
    for start in ends:
        for press, (east, south) in DIRECTIONS.items():
            that_way = []
            for end in ends:
                x, y = end[0] - start[0], end[1] - start[1]
                if (ahead := x * east + y * south) > 0:
                    that_way.append((not is_square(ahead, x * south - y * east), math.hypot(x, y), end))
            if that_way:
                found[start][press] = min(that_way)[-1]
    return found


def _paths(posts: Signposts, start: Cell) -> dict[Cell, tuple[Press, ...]]:
    found: dict[Cell, tuple[Press, ...]] = {start: ()}
    reached = [start]
    for end in reached:
        for press, following in posts[end].items():
            if following not in found:
                found[following] = (*found[end], press)
                reached.append(following)
    return found
