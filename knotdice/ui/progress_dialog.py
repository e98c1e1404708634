"""A dialog that shows how far some long work has come, and lets it be given up."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text
from knotdice.core.words import as_sentence
from knotdice.jobs.steps import Steps
from knotdice.ui import widgets
from knotdice.ui.dialogs import CANCEL, Dialog
from knotdice.ui.painter import Column, Painter
from knotdice.ui.shell import Shell

T = TypeVar("T")
R = TypeVar("R")


class ProgressDialog(Dialog, Generic[T, R]):
    """A dialog over two jobs: `steps` on the window's thread, and then `finish` on another."""

    def __init__(
        self,
        shell: Shell,
        title: Text,
        text: Text,
        steps: Steps[T],
        finish: Callable[[T], R],
        on_done: Callable[[R], object],
    ) -> None:
        super().__init__(shell)
        self._title, self._text, self._finish, self._on_done = title, text, finish, on_done
        self._job = shell.jobs.start_steps(steps, self._start_finishing, self._fail, is_modal=True)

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
        widgets.progress(ui, column.take(12), self._job.progress)

    def _start_finishing(self, made: T) -> None:
        finish = partial(self._finish, made)
        self._job = self.shell.jobs.start_thread(finish, self._end, self._fail, is_modal=True)
        self._job.progress = 1.0

    def _end(self, result: R) -> None:
        self.close()
        self._on_done(result)

    def _fail(self, error: Exception) -> None:
        self.close()
        if not isinstance(error, KnotDiceError):
            raise error
        self.shell.notify(as_sentence(error.message))
