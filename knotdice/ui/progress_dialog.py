"""A dialog that shows how far some long work has come, and lets it be given up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text
from knotdice.core.words import as_sentence
from knotdice.jobs.steps import Steps
from knotdice.ui import widgets
from knotdice.ui.dialogs import CANCEL, Dialog
from knotdice.ui.painter import Column, Painter
from knotdice.ui.shell import Shell

R = TypeVar("R")


@dataclass(frozen=True)
class InProcess(Generic[R]):
    """Work for the second process, since it spends long in a library and cannot be asked to stop."""

    work: Callable[[], R]


Work: TypeAlias = Callable[[], R] | InProcess[R] | Steps[Callable[[], R]]


class ProgressDialog(Dialog, Generic[R]):
    """A dialog over work on another thread, or over steps on the window's own that return such work."""

    def __init__(
        self,
        shell: Shell,
        title: Text,
        text: Text,
        work: Work[R],
        on_done: Callable[[R], object],
    ) -> None:
        super().__init__(shell)
        self._title, self._text, self._on_done = title, text, on_done
        self._progress_before = 0.0
        if isinstance(work, InProcess):
            self._job = shell.jobs.start(work.work, self._end, self._fail)
            self._job.is_modal = True
        elif callable(work):
            self._job = shell.jobs.start_thread(work, self._end, self._fail, is_modal=True)
        else:
            self._job = shell.jobs.start_steps(work, self._finish, self._fail, is_modal=True)

    @property
    def has_menu_keys(self) -> bool:
        """Nothing has the focus, so that one Enter too many cancels nothing."""
        return False

    def close(self) -> None:
        self._job.cancel()
        super().close()

    def paint(self, ui: Painter) -> None:
        column = Column(self.buttons(ui, self.frame(ui, self._title, 480, 106), [CANCEL]))
        ui.text(self._text, column.take(24, 10), align=0.5)
        widgets.progress(ui, column.take(12), max(self._progress_before, self._job.progress))

    def _finish(self, work: Callable[[], R]) -> None:
        self._progress_before = 1.0
        self._job = self.shell.jobs.start_thread(work, self._end, self._fail, is_modal=True)

    def _end(self, result: R) -> None:
        self.close()
        self._on_done(result)

    def _fail(self, error: Exception) -> None:
        self.close()
        if not isinstance(error, KnotDiceError):
            raise error
        self.shell.notify(as_sentence(error.message))
