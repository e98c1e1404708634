"""Looks for a way on another thread, and remembers those that it has offered."""

import threading
import time
from collections.abc import Hashable
from concurrent.futures import Future, wait
from typing import NamedTuple

from knotdice.core.errors import KnotDiceError
from knotdice.solver.search import Backtracking, GaveUpError
from knotdice.workbench.finishing.ways import Completion, FinishProblem

_PAUSE_EVERY = 0.001  # Seconds.


class Offer(NamedTuple):
    way: Completion
    all_told: int = 0  # How many ways there are, once they have all been seen and it has begun again.


def find(job: FinishProblem, seen: frozenset[Hashable], search: Backtracking) -> Offer:
    again = None
    try:
        for way in job.ways(search, is_first=not seen):
            if way.pattern not in seen:
                return Offer(way)
            if again is None and way.pattern != job.present:
                again = way
    except GaveUpError:
        raise KnotDiceError(
            "No way was found in time, though there may be one. Try again, or lock fewer dice."
        ) from None
    if again is None:
        raise KnotDiceError("There is no other way: this is the only one." if seen else job.no_way)
    return Offer(again, len(seen))


class Finisher:
    def __init__(self) -> None:
        self._terms: Hashable = None
        self._seen: set[Hashable] = set()
        self._asked = 0
        self._future: Future[Offer] | None = None
        self._stopped = threading.Event()

    @property
    def is_busy(self) -> bool:
        return self._future is not None

    def start(self, job: FinishProblem) -> None:
        self.stop()
        if job.terms != self._terms:
            self._terms, self._seen = job.terms, set()
        if job.present is not None:
            self._seen.add(job.present)
        self._asked += 1
        self._future, self._stopped = Future(), threading.Event()
        # What is on the bench may not be a way any more, and then the one that was offered will do again.
        seen = frozenset(self._seen if job.present is not None else ())
        arguments = (job, seen, self._asked, self._future, self._stopped)
        threading.Thread(target=_look, args=arguments, name="finisher", daemon=True).start()

    def poll(self, patience: float = 0.0) -> Offer | None:
        """None while it is still looking. Raises KnotDiceError if there is no way."""
        if self._future is None or not wait([self._future], patience).done:
            return None
        future, self._future = self._future, None
        offer = future.result()
        if offer.all_told:
            self._seen.clear()
        self._seen.add(offer.way.pattern)
        return offer

    def stop(self) -> None:
        self._future = None
        self._stopped.set()


def _look(
    job: FinishProblem, seen: frozenset[Hashable], seed: int, future: Future[Offer], stopped: threading.Event
) -> None:
    paused = time.perf_counter()

    def must_stop() -> bool:
        """It lets go of the interpreter often, or each call to OpenGL would wait 5 ms for it."""
        nonlocal paused
        if time.perf_counter() - paused > _PAUSE_EVERY:
            time.sleep(0)
            paused = time.perf_counter()
        return stopped.is_set()

    try:
        future.set_result(find(job, seen, Backtracking(seed, stop=must_stop)))
    except Exception as error:
        future.set_exception(error)
