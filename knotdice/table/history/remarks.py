"""What a computer partner says of its move, in a bubble at the foot of the side panel."""

from typing import Any

from knotdice.bots.questions import Remarker
from knotdice.core.messages import Text
from knotdice.engine.match import HUMAN, Event
from knotdice.engine.moves import Draw
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table.history.shown import ShownMatch
from knotdice.table.panels import PANEL_INSIDE, Foot
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Column, Painter

_SILENT = (HUMAN, "random")  # The second has no reasons.
_INDENT, _PADDING = 23, 6


class Remarks:
    """The bubble with a computer partner's latest remark."""

    def __init__(self, table: ShownMatch, remarker: Remarker) -> None:
        self._table, self._remarker = table, remarker
        self._event: Event[Any] | None = None
        self._words: Text = ""

    def foot(self, ui: Painter) -> Foot | None:
        if not (said := self._latest()):
            return None
        seat, words = said
        lines = ui.lines(words, theme.SMALL, PANEL_INSIDE - _INDENT - 2 * _PADDING)
        height = len(lines) * theme.SMALL.line + 8

        def paint(column: Column) -> None:
            column.y += 4
            row = column.take(height)
            bubble = row._replace(x=row.x + _INDENT, width=row.width - _INDENT)
            widgets.emblem(ui, seat, row.x, row.y + 13, 16)
            ui.icon("diamond", Rect(bubble.x - 5, row.y + 7, 12, 12), theme.DEEP_GOLD)
            ui.box(bubble, theme.PAPER, 8)
            ui.box(bubble, faded(theme.DEEP_GOLD, 0.8), 8, 1)
            text = Column(Rect(bubble.x + _PADDING + 1, bubble.y + 4, bubble.width, 0))
            with ui.announcing():
                for line in lines:
                    ui.text(line, text.take(theme.SMALL.line), theme.SMALL)

        return Foot(height + 4, paint)

    def _latest(self) -> tuple[int, Text] | None:
        """It stands through the next player's draw, which leaves it true."""
        match, shown = self._table.match, self._table.moves_shown
        index = shown - 1 - (shown > 0 and isinstance(match.log[shown - 1].move, Draw))
        if index < 0 or match.players[match.log[index].seat].kind in _SILENT:
            return None
        event = match.log[index]
        if event is not self._event:
            before = match.before(index)
            people = [player for player in match.players if player.kind == HUMAN]
            names = [None if people == [player] else player.name for player in match.players]
            self._event, self._words = (
                event,
                self._remarker(match.game, before, event.seat, event.move, names),
            )
        return (event.seat, self._words) if self._words else None
