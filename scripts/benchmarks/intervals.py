"""95% intervals."""

import math
import statistics
from collections.abc import Sequence

Z_95 = 1.96


def wilson_interval(wins: int, games: int) -> list[float]:
    """Of a share. Unlike the usual interval, it keeps its width when every game is won."""
    centre = wins + Z_95**2 / 2
    reach = Z_95 * math.sqrt(wins * (games - wins) / max(games, 1) + Z_95**2 / 4)
    return [round((centre + sign * reach) / (games + Z_95**2), 3) for sign in (-1, 1)]


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    """The error is half the width of the interval."""
    spread = statistics.stdev(values) if len(values) > 1 else 0
    return statistics.fmean(values), Z_95 * spread / math.sqrt(len(values))
