"""Whether reading a file ten times as large takes about ten times the time and memory."""

import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial

from benchmarks.common import against
from knotdice.core.notation import read_design
from knotdice.core.reports import DesignReport
from knotdice.engine.record import write_record
from knotdice.games.races.race import race_out
from knotdice.games.registry import GAMES, read_match

_IN_STEP = 15.0


def _cost(read: Callable[[], object]) -> tuple[float, int]:
    seconds = min(timeit.repeat(read, number=1, repeat=7))
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def _growth(read: Callable[[str], object], usual: str, large: str) -> dict[str, object]:
    (seconds, memory), (more_seconds, more_memory) = (_cost(partial(read, text)) for text in (usual, large))
    return {
        "large_seconds": round(more_seconds, 3),
        "time_ratio": against(more_seconds / seconds, _IN_STEP),
        "memory_ratio": against(more_memory / memory, _IN_STEP),
    }


def _plait(rows: int) -> str:
    return "\n".join([f"╭{'┬' * 48}╮", *[f"├{'┼' * 48}┤"] * (rows - 2), f"╰{'┴' * 48}╯"])


def readers() -> dict[str, object]:
    race = GAMES["fast"].new_match(["easy"] * 6, 1)
    race_out(race, 2000)
    return {
        "design of 1,000 and 10,000 dice": _growth(
            lambda text: DesignReport.of(read_design(text)), _plait(20), _plait(200)
        ),
        f"record of {len(race.log) // 10} and {len(race.log):,} moves": _growth(
            read_match, write_record(race.until(len(race.log) // 10)), write_record(race)
        ),
    }
