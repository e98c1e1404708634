"""Messages that show for a while. At a table they lie under the side panel, clear of the dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from knotdice.core.messages import Text
from knotdice.core.words import capitalised
from knotdice.stage.layout import Colour, faded
from knotdice.stage.space import Rect
from knotdice.ui import theme
from knotdice.ui.painter import Column, Painter

_LEAST_SECONDS, _LETTERS_A_SECOND = 3, 18
_MOST_LETTERS = 600
_MOST_AT_ONCE = 3  # The rest wait their turn.
_ABOVE_THE_KEYS = 66
_SIDES, _ENDS, _BETWEEN = 14, 20, 8  # Round the words, and from one notice to the next.
_MOST_OF_THE_WINDOW = 0.3
_WARNING_FILL: Colour = (0.36, 0.05, 0.04, 0.96)


@dataclass
class _Notice:
    """One notice, and how long it has left on show."""

    text: str
    seconds_left: float


class Notices:
    """The queue of notices, and the warning that stays."""

    def __init__(self) -> None:
        self.warning: Text = ""  # It stays for as long as it is set.
        self._notices: list[_Notice] = []
        self._shown_once: set[Text] = set()
        self._floor = 0.0  # The lowest that a notice may lie, as the warning was last painted.

    @property
    def on_show(self) -> tuple[str, ...]:
        return (
            *filter(None, [str(self.warning)]),
            *(notice.text for notice in self._notices[:_MOST_AT_ONCE]),
        )

    @property
    def next_wake(self) -> float | None:
        return min((notice.seconds_left for notice in self._notices[:_MOST_AT_ONCE]), default=None)

    def show(self, message: Text, once: bool = False) -> None:
        if once and message in self._shown_once:
            return
        if once:
            self._shown_once.add(message)
        text = str(capitalised(message))[:_MOST_LETTERS]
        seconds = _LEAST_SECONDS + len(text) / _LETTERS_A_SECOND
        if same := next((notice for notice in self._notices if notice.text == text), None):
            same.seconds_left = seconds
        else:
            self._notices.append(_Notice(text, seconds))

    def withdraw(self, message: Text) -> None:
        """It is no longer true."""
        self._notices = [notice for notice in self._notices if notice.text != str(capitalised(message))]

    def advance(self, seconds: float) -> None:
        for notice in self._notices[:_MOST_AT_ONCE]:
            notice.seconds_left -= seconds
        self._notices = [notice for notice in self._notices if notice.seconds_left > 0]

    def height_in(self, ui: Painter, width: float) -> float:
        """What they need in a column. It is none if they are too long for one, and so go across."""
        lines = (len(ui.lines(text, theme.SMALL_BOLD, width - 2 * _SIDES)) for text in self.on_show)
        height = sum(count * theme.SMALL_BOLD.line + _ENDS + _BETWEEN for count in lines)
        return height if height <= _MOST_OF_THE_WINDOW * ui.height else 0

    def paint_warning(self, ui: Painter, panels: Sequence[Rect]) -> None:
        """It goes under any dialog, whose buttons it would hide for good."""
        self._floor = ui.notice_room.bottom if ui.notice_room else ui.height - _ABOVE_THE_KEYS
        if self.warning:
            self._floor = _paint(ui, str(self.warning), _clear_of(ui, panels, self._floor), is_warning=True)

    def paint(self, ui: Painter, panels: Sequence[Rect]) -> None:
        """From the warning up."""
        bottom = _clear_of(ui, panels, self._floor)
        for notice in self._notices[:_MOST_AT_ONCE]:
            bottom = _paint(ui, notice.text, bottom)


def _clear_of(ui: Painter, panels: Sequence[Rect], bottom: float) -> float:
    """Of those that lie along the foot of the window."""
    low = () if ui.notice_room else (panel for panel in panels if panel.y > ui.height * 0.55)
    return min([bottom, *(panel.y - _BETWEEN for panel in low)])


def _paint(ui: Painter, text: str, bottom: float, is_warning: bool = False) -> float:
    """Gives the bottom of the next."""
    room = ui.notice_room
    style = theme.SMALL_BOLD if is_warning or room else theme.BODY
    width = room.width if room else min(ui.width - 48, 744, ui.measure(text[:200], style) + 4 + 2 * _SIDES)
    height = len(ui.lines(text, style, width - 2 * _SIDES)) * style.line + _ENDS
    rect = Rect(room.x if room else (ui.width - width) / 2, bottom - height, width, height)
    ui.box(rect, _WARNING_FILL if is_warning else faded(theme.NIGHT, 0.94), 9)
    ui.box(rect, theme.BRIGHT_RED if is_warning else theme.GOLD, 9, 1)
    ui.paragraph(text, Column(rect.inset(_SIDES, _ENDS / 2)), style, theme.PAPER)
    ui.notices.append(rect)
    return rect.y - _BETWEEN
