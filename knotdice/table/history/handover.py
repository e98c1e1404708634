"""The change of turn: a note sounds, and the window is framed in the colour of whoever is to move."""

from typing import Any

from knotdice.engine.match import HUMAN
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table.table import Table
from knotdice.ui import theme
from knotdice.ui.painter import Painter

_SECONDS = 1.2
_BANDS = ((0, 7, 1.0), (7, 6, 0.45), (13, 6, 0.18))  # From the edge, how wide, and how strong.


class Handover:
    """The note and the coloured frame that call a person to their turn."""

    def __init__(self, table: Table[Any]) -> None:
        self.to: int | None = None  # The seat that is being called.
        self._table, self._timer = table, table.clock.timer()
        self._last: int | None = None

    def on_still(self) -> None:
        table = self._table
        if table.match.game.info.timed or table.match.outcome:
            return
        is_busy = table.host.takes_input(table.seat) and not table.live  # The last player is still telling.
        if self._is_for_several:
            self._last = None
        if is_busy or self._is_for_several:
            return
        last, self._last = self._last, table.seat
        if last not in (None, table.seat) and table.host.takes_input(table.seat) and self._is_a_person:
            self.to = table.seat
            table.shell.sound("turn", 0.6)
            self._timer.start(_SECONDS, self.end)

    @property
    def _is_for_several(self) -> bool:
        """People who may all move do so at once, so it is nobody's turn."""
        table, game = self._table, self._table.match.game
        return sum(map(table.host.takes_input, game.active(table.state))) > 1

    @property
    def _is_a_person(self) -> bool:
        return self._table.match.players[self._table.seat].kind == HUMAN

    def end(self) -> None:
        self.to = None
        self._timer.cancel()

    def paint(self, ui: Painter) -> None:
        if self.to is not None:
            for inset, width, strength in _BANDS:
                colour = faded(ui.looks[self.to].glow, strength)
                ui.box(Rect(0, 0, ui.width, ui.height).inset(inset), colour, 0, width)
            edge = theme.keyline(ui.looks[self.to].glow)  # Or black would not show on the dark wood.
            ui.box(Rect(0, 0, ui.width, ui.height).inset(_BANDS[0][1]), edge, 0, 2)
