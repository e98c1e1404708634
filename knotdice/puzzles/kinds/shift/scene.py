"""A shift at the table."""

from functools import cached_property

from knotdice.core.board import Extent
from knotdice.core.messages import Message, msg, msg_in, msg_n
from knotdice.puzzles.kinds.shift.tool import PUSH, ShiftTool
from knotdice.puzzles.play import keys
from knotdice.puzzles.play.picture import PuzzlePicture
from knotdice.puzzles.play.presenter import PuzzlePresenter
from knotdice.puzzles.puzzle import top_faces
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.layout import DieView, Layout, faded
from knotdice.stage.space import Rect
from knotdice.table.furniture import Tray
from knotdice.ui import theme
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter

_TO_THE_TRAY = 3.2  # From the last column.
_GOAL_HEIGHT, _REST_OF_THE_PANEL = 200, 420


class ShiftPicture(PuzzlePicture):
    """A shift, with room round it for the arrows, and the spare in a tray."""

    border, margin, by_hand = 1, 0.1, False

    def layout(self, state: PuzzleState) -> Layout:
        extent, (spare,) = state.puzzle.extent, state.loose
        tray = Tray("spare", extent.right + _TO_THE_TRAY, extent.bottom / 2, 1)
        layout = self.page(state, tray.corners())
        tray.lay(layout, msg_in("a die", "Spare"))
        layout.dice.append(DieView(spare.number, tray.place(0), spare.orientation))
        return layout


class ShiftPresenter(PuzzlePresenter):
    """A shift's picture and keys. Its moves are called pushes."""

    slots = (
        KeySlot("push", "enter", PUSH),
        keys.TURN_SLOT,
        keys.TURN_BACK_SLOT,
    )
    picture_type = ShiftPicture
    moves_label = msg("Pushes")

    @cached_property
    def tool(self) -> ShiftTool:
        return ShiftTool(self.table, lambda: self.attempt.hint_step)

    def play_actions(self) -> list[Action]:
        return self.tool.actions()

    def paint_faults(self, ui: Painter, column: Column) -> None:
        """The knot to aim for says more than a count of loose ends."""
        if not (goal := self.attempt.goal):
            super().paint_faults(ui, column)
            return
        ui.text(msg("The knot to aim for"), column.take(20, 3), theme.SMALL_BOLD, theme.SOFT_INK, 0.5)
        room, extent = min(_GOAL_HEIGHT, max(100, ui.height - _REST_OF_THE_PANEL)), self.puzzle.extent
        side = max(2, int(min(room / extent.height, column.width / extent.width, 48) * ui.scale)) / ui.scale
        space = column.take(side * extent.height, 8)
        left = space.centre[0] - side * extent.width / 2
        for (x, y), glyph in top_faces(goal).items():
            ui.face(glyph, place := Rect(left + x * side, space.y + y * side, side, side))
            ui.box(place, faded(theme.NIGHT, 0.55), 0, 1)  # Ruled as the dice are, to be compared.
        if self.tool in self.tools and (cells := self.tool.aimed_cells):
            line = Extent.of(cells)
            x, y = line.left, line.top
            frame = Rect(left + x * side, space.y + y * side, line.width * side, line.height * side)
            ui.box(frame.inset(-2), theme.GOLD, 4, 3)

    def count_of_moves(self, count: int) -> Message:
        return msg_n("{count} push", "{count} pushes", count)
