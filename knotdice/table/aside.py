"""A question about the table, which leaves it in sight."""

from functools import partial

from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table.panels import GAP, PANEL_INSIDE, PANEL_WIDTH
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.dialogs import Question
from knotdice.ui.painter import Column, Painter


class Aside(Question):
    """A question on a card that takes the side panel's place."""

    def actions(self) -> list[Action]:
        """Left and Right choose here as they do in a row of answers."""
        steps = (
            Action(key, (key,), "", partial(self.controls.navigate, way), listed=False)
            for key, way in (("left", "up"), ("right", "down"))
        )
        return [*super().actions(), *steps]

    def paint(self, ui: Painter) -> None:
        ui.box(Rect(0, 0, ui.width + 2, ui.height + 2), faded(theme.NIGHT, 0.15), 0)
        card = Rect(ui.width - PANEL_WIDTH - GAP, GAP, PANEL_WIDTH, ui.height)
        column, mark = Column(card.inset((PANEL_WIDTH - PANEL_INSIDE) / 2, 14)), len(ui.quads)
        ui.paragraph(self._title, column, theme.SUBHEAD, theme.GREEN, 0, 0.5)
        widgets.divider(ui, column)
        ui.paragraph(self._text, column, align=0.5, gap=10)
        for at, answer in enumerate(self._answers):
            row = column.take(36, 6)
            widgets.button(ui, answer.id, answer.label, row, self.then(answer.run), primary=at == 0)
        with ui.beneath(mark):
            ui.panel(card._replace(height=round(column.y + 10 - card.y)))
