"""A medal is for beating a rival's median time. `scripts/make_medals.py` races them, and writes the table."""

import json
import statistics
from enum import Enum
from functools import cache

from knotdice.games.races.schemes import ControlMode
from knotdice.games.trial.rules import RUNGS, Challenge, time_of
from knotdice.store.resources import ASSETS

TABLE = ASSETS / "medals.json"
_RUNS, _RUNS_OF_A_VARIANT = 201, 11


class Medal(Enum):
    """A prize for a time, from the easiest. Its value is the kind of rival that sets the time."""

    BRONZE = "easy"
    SILVER = "medium"
    GOLD = "hard"


def table_name(challenge: Challenge) -> str:
    return " ".join([challenge.mode, *challenge.variant_names])


def is_fixed(challenge: Challenge) -> bool:
    """Players have won medals by these times since the first trials, so they are never set again."""
    return challenge.mode is not ControlMode.STANDARD and not challenge.variants


def median_time(medal: Medal, challenge: Challenge) -> int:
    """In milliseconds, to a tenth of a second."""
    runs = _RUNS_OF_A_VARIANT if challenge.variants else _RUNS
    return round(
        statistics.median_low(time_of(challenge.rivals_run(medal.value, seed)) for seed in range(runs)), -2
    )


def measured(medal: Medal, challenge: Challenge) -> list[int]:
    """For every rung. A variant has few runs on each, so it takes the straight line through them all."""
    times = [median_time(medal, challenge._replace(dice=dice)) for dice in RUNGS]
    slope, start = statistics.linear_regression(RUNGS, times)
    return [round(round(start + slope * dice), -2) for dice in RUNGS] if challenge.variants else times


@cache
def targets(challenge: Challenge) -> dict[Medal, int]:
    table = json.loads(TABLE.read_text(encoding="utf-8"))
    return dict(zip(Medal, table[table_name(challenge)][str(challenge.dice)], strict=True))


def medal_for(challenge: Challenge, milliseconds: int) -> Medal | None:
    won = [medal for medal, target in targets(challenge).items() if milliseconds <= target]
    return won[-1] if won else None


def next_medal(challenge: Challenge, milliseconds: int | None) -> tuple[Medal, int] | None:
    """With the time that it takes."""
    still_to_win = (each for each in targets(challenge).items() if not milliseconds or milliseconds > each[1])
    return next(still_to_win, None)
