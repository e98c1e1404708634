"""A medal is for beating a rival's median time. `scripts/make_medals.py` races them, and writes the table."""

import json
import statistics
from enum import Enum
from functools import cache

from knotdice.engine.notes import Scheme
from knotdice.games.trial.rules import rivals_run, time_of
from knotdice.store.resources import ASSETS

TABLE = ASSETS / "medals.json"
_RUNS = {Scheme.SIMPLE: 401, Scheme.EXPERT: 101}  # Luck counts for more in a short run.


class Medal(Enum):
    """A prize for a time, from the easiest. Its value is the kind of rival that sets the time."""

    BRONZE = "easy"
    SILVER = "medium"
    GOLD = "hard"


def measured(medal: Medal, scheme: Scheme, dice: int) -> int:
    """In milliseconds, to a tenth of a second."""
    times = (time_of(rivals_run(medal.value, scheme, dice, seed)) for seed in range(_RUNS[scheme]))
    return round(statistics.median_low(times), -2)


@cache
def targets(scheme: Scheme, dice: int) -> dict[Medal, int]:
    return dict(zip(Medal, json.loads(TABLE.read_text(encoding="utf-8"))[scheme][str(dice)], strict=True))


def medal_for(scheme: Scheme, dice: int, milliseconds: int) -> Medal | None:
    won = [medal for medal, target in targets(scheme, dice).items() if milliseconds <= target]
    return won[-1] if won else None


def next_medal(scheme: Scheme, dice: int, milliseconds: int | None) -> tuple[Medal, int] | None:
    """With the time that it takes."""
    still_to_win = (
        each for each in targets(scheme, dice).items() if not milliseconds or milliseconds > each[1]
    )
    return next(still_to_win, None)
