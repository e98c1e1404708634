"""Doing work on another thread of this process, in the time that the window's thread leaves."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from knotdice.jobs.job import Job, JobResult
from knotdice.jobs.stopping import stopping_when

T = TypeVar("T")
_YIELD_EVERY = 0.001  # Seconds.
_LONGEST_WAIT = 0.004  # A frame that takes longer shares the interpreter, or no other work would get done.


class _RightOfWay:
    """The window's claim to the interpreter while it makes a frame."""

    def __init__(self) -> None:
        self._is_free, self._taken_at = threading.Event(), 0.0
        self._is_free.set()
        self._own = threading.local()

    def take(self) -> None:
        if self._is_free.is_set():
            self._taken_at = time.perf_counter()
            self._is_free.clear()

    def release(self) -> None:
        self._is_free.set()

    def give_way(self) -> None:
        """Other threads call this often, or each call that the window makes to OpenGL would wait 5 ms."""
        now = time.perf_counter()
        if not self._is_free.is_set() and now < self._taken_at + _LONGEST_WAIT:
            self._is_free.wait(self._taken_at + _LONGEST_WAIT - now)
        elif now - getattr(self._own, "yielded", 0) > _YIELD_EVERY:
            time.sleep(0)
            self._own.yielded = time.perf_counter()


RIGHT_OF_WAY = _RightOfWay()
_ASIDE = ThreadPoolExecutor(3, "aside")


def set_aside(work: Callable[[], T]) -> Future[T]:
    """For short work that a coming frame needs. It gives way to the window wherever it checks for a stop."""

    def give_way() -> bool:
        RIGHT_OF_WAY.give_way()
        return False

    def run() -> T:
        with stopping_when(give_way):
            give_way()
            return work()

    return _ASIDE.submit(run)


def run_on_this_thread(job: Job, work: Callable[[], object]) -> None:
    def is_unwanted() -> bool:
        RIGHT_OF_WAY.give_way()
        return not job.is_pending

    with stopping_when(is_unwanted, job.set_progress):
        job.set_result(JobResult.of(work))
