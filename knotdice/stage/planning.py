"""When the planning of an animation is done: on a thread of its own, or a share in each frame."""

import math

from knotdice.jobs.stopping import stop_if_unwanted
from knotdice.jobs.threads import RIGHT_OF_WAY, set_aside
from knotdice.stage.tracks import Track
from knotdice.stage.traffic import Work

_FRAMES_WORK = 360  # Enough for a throw of one die, with a second attempt.
_FIRST_WORK = 60  # The frame of a move has its panels to paint too. This is enough to lift a few dice.
_LONGEST_FRAME = 0.05  # A longer step of time does the planning of several frames.
_PATIENCE = 0.3  # After so many seconds, frames wait for the plan in place of competing with it.


class Planning:
    """A plan of which a counted share is made in each frame, so that any machine shows the same."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._tracks: dict[int, Track] | None = None
        self._begin()

    def after(self, seconds: float, is_costly: bool) -> dict[int, Track] | None:
        """The tracks, if they are ready after so much more time."""
        for _ in range(math.ceil(seconds / _LONGEST_FRAME)):
            self._do(_FRAMES_WORK // 3 if is_costly else _FRAMES_WORK)
        return self._tracks

    def stop(self) -> None:
        """The tracks are no longer wanted."""

    def _begin(self) -> None:
        self._do(_FIRST_WORK)

    def _do(self, share: int) -> None:
        try:
            while self._tracks is None and share > 0:
                share -= next(self._work)
        except StopIteration as planned:
            self._tracks = planned.value


class PlanningAside(Planning):
    """A plan that another thread makes while the window waits for the display."""

    def after(self, seconds: float, is_costly: bool) -> dict[int, Track] | None:
        self._waited += seconds
        if self._waited > _PATIENCE:
            RIGHT_OF_WAY.release()
        elif not self._made.done():
            return None
        self._made.result()
        return self._tracks

    def stop(self) -> None:
        self._is_wanted = False

    def _begin(self) -> None:
        self._waited, self._is_wanted = 0.0, True
        self._made = set_aside(self._make)

    def _make(self) -> None:
        while self._is_wanted and self._tracks is None:
            stop_if_unwanted()
            try:
                next(self._work)
            except StopIteration as planned:
                self._tracks = planned.value
