"""How long a job goes on after it is cancelled."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from random import Random

from knotdice.bots.questions import SeatView
from knotdice.core.board import Board, Cell
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.core.faces import GLYPHS, turns_of
from knotdice.games.registry import GAMES
from knotdice.jobs.runner import JobRunner
from knotdice.jobs.stopping import StoppedError, report_progress, stopping_when
from knotdice.solver.flat import designs, flat_problem
from knotdice.solver.reasoning import Reasoner
from knotdice.solver.search import GaveUpError
from knotdice.solver.shift import shortest_route
from knotdice.solver.solids import wrappings

TARGET = 0.1  # Seconds.
_MOMENTS = (0.02, 0.1, 0.3, 0.7)  # At which each is cancelled.


def _free(side: int) -> dict[Cell, tuple[str, ...]]:
    return {(x, y): tuple(GLYPHS) for y in range(side) for x in range(side)}


def _shuffled(side: int) -> Board:
    luck, design = Random(side), next(designs(_free(side)))
    dice = luck.sample(list(design.values()), len(design))
    return Board((cell, luck.choice(turns_of(die))) for cell, die in zip(design, dice, strict=True))


def _count_designs() -> int:
    return sum(1 for _ in designs(_free(20), 40))


def _count_wrappings() -> int:
    block = dict.fromkeys((Position(*at) for at in product(range(5), repeat=3)), ORIENTATIONS)
    return sum(1 for _ in wrappings(block, 1))


def _reason(hand: list[str]) -> bool:
    problem = flat_problem(_free(20), hand=hand)
    return problem is not None and Reasoner(problem).run()


def _works() -> Iterator[tuple[str, Callable[[], object]]]:
    for side in (3, 5, 20):
        yield f"shift, {side} x {side}", partial(shortest_route, _shuffled(side), "┼")
    yield "designs, 20 x 20", _count_designs
    yield "wrappings, 5 x 5 x 5", _count_wrappings
    yield "reasoning, 20 x 20", partial(_reason, list(_shuffled(20).values()))
    spec = GAMES["osbox"]
    view = SeatView.of(spec.new_match(["hard", "hard"], 1), 0)
    yield "hard at Osbox", partial(spec.strategy.choose, "hard", view)


def _for_ever(work: Callable[[], object]) -> None:
    while True:
        report_progress(0.5)
        try:
            work()
        except GaveUpError:
            continue


def _longest_gap(work: Callable[[], object]) -> float:
    """In processor time, between two checks in its first second."""
    began = last = time.process_time()
    longest = 0.0

    def is_unwanted() -> bool:
        nonlocal last, longest
        now = time.process_time()
        last, longest = now, max(longest, now - last)
        return now - began > 1

    with stopping_when(is_unwanted), suppress(StoppedError):
        _for_ever(work)
    return longest


def _until_free(jobs: JobRunner, work: Callable[[], object], after: float) -> float:
    """From the cancelling of a job in the second process until the runner has seen it end."""
    job = jobs.start(partial(_for_ever, work), print, print)
    while job.is_pending and not job.progress:
        job.collect(0.01)
    time.sleep(after)
    began = time.perf_counter()
    job.cancel()
    while not job.is_due:
        time.sleep(0.001)
    return time.perf_counter() - began


def stopping() -> dict[str, object]:
    figures: dict[str, object] = {}
    jobs, slowest = JobRunner(), 0.0
    try:
        for name, work in _works():
            seconds = max(_until_free(jobs, work, after) for after in _MOMENTS)
            slowest = max(slowest, seconds)
            figures[name] = {
                "slowest stop, ms": round(1000 * seconds),
                "longest between checks, ms": round(1000 * _longest_gap(work)),
            }
    finally:
        jobs.close()
    return figures | {"target, ms": round(1000 * TARGET), "met": slowest <= TARGET}
