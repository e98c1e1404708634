"""A fill at the table."""

from functools import cached_property

from knotdice.core.messages import msg
from knotdice.puzzles.kinds.fill.picture import FillPicture
from knotdice.puzzles.kinds.fill.tool import PLACE, TAKE_BACK, FillTool
from knotdice.puzzles.play import keys
from knotdice.puzzles.play.presenter import PuzzlePresenter
from knotdice.ui import widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter


class FillPresenter(PuzzlePresenter):
    """A fill's picture and keys, and its count of gaps."""

    slots = (
        KeySlot("place", "enter", PLACE),
        KeySlot("next face", "tab", keys.NEXT_FACE),
        keys.PIN_SLOT,
        KeySlot("take back", "d", TAKE_BACK),
    )
    picture_type = FillPicture

    @cached_property
    def tool(self) -> FillTool:
        return FillTool(self.table, lambda: self.attempt.hint_step)

    def play_actions(self) -> list[Action]:
        return self.tool.actions()

    def paint_faults(self, ui: Painter, column: Column) -> None:
        widgets.figure(ui, column, msg("Gaps"), self.state.gaps)
        super().paint_faults(ui, column)
