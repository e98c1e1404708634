"""A shift at the table."""

from functools import cached_property

from knotdice.core.messages import Message, msg, msg_in, msg_n
from knotdice.puzzles.kinds.shift.tool import EDGE, PUSH, ShiftTool
from knotdice.puzzles.play import keys
from knotdice.puzzles.play.picture import PuzzlePicture
from knotdice.puzzles.play.presenter import PuzzlePresenter
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.layout import DieView, Layout
from knotdice.table.furniture import Tray
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot

_TO_THE_TRAY = 3.2  # From the last column.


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
        KeySlot("aim", "arrows", EDGE),
        KeySlot("push", "enter", PUSH),
        keys.TURN_SLOT,
        keys.TURN_BACK_SLOT,
    )
    picture_type = ShiftPicture
    moves_label, moves_note = msg("Pushes"), None

    @cached_property
    def tool(self) -> ShiftTool:
        return ShiftTool(self.table, lambda: self.attempt.hint_step)

    def play_actions(self) -> list[Action]:
        return self.tool.actions()

    def count_of_moves(self, count: int) -> Message:
        return msg_n("{count} push", "{count} pushes", count)

    def remark(self) -> Message | None:
        if self.attempt.par and self.state.moves >= self.attempt.par:
            return msg("Par has gone by. Undo or restart to try for it, or push on to the knot.")
        return None
