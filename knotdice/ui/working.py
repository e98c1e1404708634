"""A dialog that shows how far some long work has come, and lets it be given up."""

from collections.abc import Callable
from typing import Generic

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text
from knotdice.core.steps import Steps, T
from knotdice.ui import widgets
from knotdice.ui.dialogs import CANCEL, Dialog
from knotdice.ui.painter import Column, Painter
from knotdice.ui.shell import Shell


class Working(Dialog, Generic[T]):
    is_working = True

    def __init__(
        self, shell: Shell, title: Text, text: Text, steps: Steps[T], on_done: Callable[[T], object]
    ) -> None:
        super().__init__(shell)
        self._title, self._text, self._steps, self._on_done = title, text, steps, on_done
        self._share = 0.0

    @property
    def has_menu_keys(self) -> bool:
        """Nothing has the focus, so that one Enter too many cancels nothing."""
        return False

    def work(self) -> None:
        try:
            self._share = next(self._steps)
        except StopIteration as end:
            self.close()
            self._on_done(end.value)
        except KnotDiceError as error:
            self.close()
            self.shell.notify(f"{error}.")

    def close(self) -> None:
        self._steps.close()
        super().close()

    def on_leave(self) -> None:
        self._steps.close()

    def paint(self, ui: Painter) -> None:
        column = Column(self.buttons(ui, self.frame(ui, self._title, 480, 106), [CANCEL]))
        ui.text(self._text, column.take(24, 10), align=0.5)
        widgets.progress(ui, column.take(12), self._share)
