from knotdice.core.board import Extent
from knotdice.engine.moves import Draw
from knotdice.stage.layout import Layout, Shot
from knotdice.table.furniture import Tray
from knotdice.table.picture import Picture
from knotdice.table.presenter import SceneParts
from knotdice.table.surface import FLAT
from knotdice.table.tools.placing import Placing
from knotdice.table.turns import TurnPresenter
from tests.thirteenth.crowns.rules import Abdicate

_HAND = Tray("hand", -6, 0, 1)


class CrownsPicture(Picture):
    def boards(self, state):
        return {0: (FLAT, state.page.board)}

    def layout(self, state):
        layout = Layout(
            self.on_board(FLAT, state.page.placed) + self.on_tray(_HAND, [state.held] if state.held else [])
        )
        _HAND.lay(layout, self.name(state.turn), state.turn)
        layout.shot = Shot((*FLAT.corners(Extent(-4, -4, 4, 4)), *_HAND.corners()))
        return layout


class CrownsPresenter(TurnPresenter):
    def __init__(self, table):
        super().__init__(table)
        self.placing = Placing(table, lambda: self.picture.boards(self.state), self._holdable, self.remind)

    @property
    def picture(self):
        return CrownsPicture(self.table.match)

    @property
    def tools(self):
        return (self.placing,)

    def instruction(self):
        return self.placing.instruction("Abdicate.") if self.placing.picked else "Roll for the crown."

    def play_actions(self):
        offer = self.table.offer
        return [
            offer("roll", "space", "Roll", Draw()),
            offer("abdicate", "d", "Abdicate", Abdicate()),
            *self.placing.actions(),
        ]

    def paint_game(self, ui, column):
        for seat, joins in enumerate(self.state.joins):
            self.paint_seat(ui, column, seat, joins)

    def _holdable(self):
        return [self.state.held] if self.state.held else []


PARTS = SceneParts(CrownsPicture, CrownsPresenter)
