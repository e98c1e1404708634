"""The ratings as they were last read, which screens show while they are read again."""

from collections.abc import Callable
from functools import partial

from knotdice.core.messages import msg
from knotdice.jobs.job import Job
from knotdice.store.history.index import History, PastGame
from knotdice.store.history.ratings import Ratings
from knotdice.ui.shell import Shell


class RatingsReader:
    """The keeper of the latest ratings, which it reads off the window's thread."""

    def __init__(self, shell: Shell, history: History, renamed: Callable[[str, float], str]) -> None:
        self.latest = Ratings()
        self._shell, self._history, self._renamed = shell, history, renamed
        self._job = Job()

    def refresh(self) -> None:
        """A scene calls it as it is entered, since leaving the last one called any reading off."""
        self._job.cancel()
        work = partial(self._rate, self._history.reading())
        self._job = self._shell.jobs.start_thread(work, self._take, self._failed)

    def _rate(self, read: Callable[[], list[PastGame]]) -> Ratings:
        return Ratings(read(), self._renamed)

    def _take(self, ratings: Ratings) -> None:
        self.latest = ratings
        self._history.keep_index()

    def _failed(self, error: Exception) -> None:
        self._shell.report_fault(error, msg("The saved games could not be read."))
