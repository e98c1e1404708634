"""Messages that show for a while over whatever is on the screen."""

from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.ui import theme
from knotdice.ui.painter import Column, Painter

_LEAST_SECONDS, _LETTERS_A_SECOND = 3, 18
_MOST_LETTERS = 600


class Notices:
    def __init__(self) -> None:
        self.text = ""
        self.seconds_left = 0.0
        self._told: set[str] = set()

    def show(self, message: str, once: bool = False) -> None:
        if not (once and message in self._told):
            self._told.update([message] * once)
            self.text = (message[:1].upper() + message[1:])[:_MOST_LETTERS]
            self.seconds_left = _LEAST_SECONDS + len(message) / _LETTERS_A_SECOND

    def advance(self, seconds: float) -> None:
        self.seconds_left -= seconds
        if self.seconds_left <= 0:
            self.text = ""

    def paint(self, ui: Painter) -> None:
        if self.text:
            width = min(ui.width - 80, 720, ui.measure(self.text[:200]) + 4)
            height = len(ui.lines(self.text, theme.BODY, width)) * theme.BODY.line
            rect = Rect((ui.width - width) / 2, ui.height - 76 - height, width, height)
            ui.box(rect.inset(-16, -10), faded(theme.NIGHT, 0.94), 9)
            ui.box(rect.inset(-16, -10), theme.GOLD, 9, 1)
            ui.paragraph(self.text, Column(rect), colour=theme.PAPER)
