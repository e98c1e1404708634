"""What would stall a frame, and so is done while nothing moves: loading ahead, and collecting garbage."""

import gc
import time
from collections.abc import Iterator
from itertools import chain

from knotdice.app.router import load_ahead

_LULL = 0.15  # The seconds with no input and no movement after which it loads,
_REST = 10.0  # and after which it collects.
_THRESHOLDS = (700, 1, 3000)  # The young are collected in small lots, and the old only as a last resort.
_WORTH_COLLECTING = 20  # In collections of the young.
_HURRIED_FOR = 0.05  # The seconds of rehearsal between two frames, while a screen waits for it.
_DONE = object()


class Chores:
    """The work for idle moments, a step at a time."""

    def __init__(self, rehearsal: Iterator[None]) -> None:
        self.is_loading = self.is_rehearsing = True
        self._rehearsal = self._noting_the_end(rehearsal)
        self._loading = chain(self._rehearsal, load_ahead())
        self._idle_for = 0.0
        self._usual_thresholds = gc.get_threshold()
        gc.set_threshold(*_THRESHOLDS)

    @property
    def next_wake(self) -> float | None:
        if self.is_loading:
            return _LULL - self._idle_for
        return _REST - self._idle_for if gc.get_count()[2] >= _WORTH_COLLECTING else None

    def advance(self, seconds: float, is_idle: bool) -> None:
        self._idle_for = self._idle_for + seconds if is_idle else 0.0
        if (wait := self.next_wake) is None or wait > 0:
            return
        if not self.is_loading:
            gc.collect()
        elif next(self._loading, _DONE) is _DONE:
            self.is_loading = False
            gc.collect()
            gc.freeze()  # What has been loaded stays, so no collection need look through it.

    def _noting_the_end(self, rehearsal: Iterator[None]) -> Iterator[None]:
        yield from rehearsal
        self.is_rehearsing = False

    def hurry_rehearsal(self) -> None:
        """No dice are shown until it is over."""
        until = time.perf_counter() + _HURRIED_FOR
        for _ in self._rehearsal:
            if time.perf_counter() >= until:
                return

    def close(self) -> None:
        gc.set_threshold(*self._usual_thresholds)
        gc.unfreeze()
