"""Asking what size a picture is to be, and whether the table is in it."""

from collections.abc import Callable
from functools import partial

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text, msg, msg_in
from knotdice.export.sizes import LARGEST, read_size
from knotdice.ui import theme, widgets
from knotdice.ui.dialogs import CANCEL, Dialog
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer

_USUAL = "1920x1200"
_SIZES = {
    _USUAL: msg_in("a picture's size", "Screen"),
    "2048x2048": msg_in("a picture's size", "Square"),
    "3840x2160": msg_in("a picture's size", "4K"),
    "3508x2480": msg_in("a picture's size", "A4 print"),
}


class AskPicture(Dialog):
    """The dialog for a picture's size and background."""

    def __init__(self, shell: Shell, accept: Callable[[tuple[int, int], bool], object]) -> None:
        super().__init__(shell)
        self._accept, self._is_clear = accept, False
        self._problem: Text = ""
        self._buffer = TextBuffer(_USUAL, 20)
        self._buffer.select_all()
        self.controls.focus = "size"

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, msg("Export a picture"), 520, 190)
        column = Column(space)
        note = self._problem or msg(
            "Up to {most:,} pixels a side. It is taken from where you are looking.", most=LARGEST
        )
        ui.text(note, column.take(20, 8), theme.SMALL, theme.RED if self._problem else theme.SOFT_INK, 0.5)
        for (size, name), place in zip(_SIZES.items(), split(column.take(30, 8), 1, 1, 1, 1), strict=True):
            choose = partial(self._buffer.replace_all, size)
            widgets.button(ui, f"size {size}", name, place, choose, primary=self._buffer.text == size)
        label, field = split(column.take(widgets.ROW, 8), 1, 1)
        ui.text(msg("Width x height"), label, theme.BOLD)
        widgets.text_field(ui, "size", field, self._buffer, on_enter=self._go_on)
        flip = partial(setattr, self, "_is_clear", not self._is_clear)
        widgets.switch(ui, "clear", msg("Clear background"), column.take(30), self._is_clear, flip)
        go_on, cancel = split(space._replace(y=space.bottom - 38, height=38), 1, 1)
        widgets.button(ui, "ok", msg("Save"), go_on, self._go_on, primary=True)
        widgets.button(ui, CANCEL.id, CANCEL.label, cancel, self.close)

    def _go_on(self) -> None:
        try:
            size = read_size(self._buffer.text)
        except KnotDiceError as error:
            self._problem = msg("{problem}.", problem=error.message)
        else:
            self.close()
            self._accept(size, self._is_clear)
