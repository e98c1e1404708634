"""Reading the saved games for a dialog, off the window's thread."""

from collections.abc import Callable
from typing import TypeVar

from knotdice.core.messages import msg
from knotdice.jobs.job import Job
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Painter
from knotdice.ui.shell import Shell

T = TypeVar("T")
_PATIENCE = 0.015  # Seconds. A few games are there for the first frame, which spares a flicker.


class Reading:
    """A dialog's one reading, and what it shows meanwhile."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._job = shell, Job()

    @property
    def is_pending(self) -> bool:
        return self._job.is_pending

    def start(self, work: Callable[[], T], on_done: Callable[[T], object]) -> None:
        """In place of any other."""
        self.cancel()
        self._job = self._shell.jobs.start_thread(work, on_done, self._failed, is_modal=True)
        self._job.collect(_PATIENCE)

    def cancel(self) -> None:
        self._job.cancel()

    def _failed(self, error: Exception) -> None:
        self._shell.report_fault(error, msg("The saved games could not be read."))

    def paint(self, ui: Painter, space: Rect) -> None:
        if self.is_pending:
            paint_reading(ui, space, self._job.progress)


def paint_reading(ui: Painter, space: Rect, progress: float) -> None:
    ui.text(msg("Reading the saved games…"), space, colour=theme.SOFT_INK, align=0.5)
    if progress:
        widgets.progress(ui, Rect(space.centre[0] - 150, space.centre[1] + 24, 300, 12), progress)
