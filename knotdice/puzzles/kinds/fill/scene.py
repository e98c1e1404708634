"""A fill at the table."""

from collections import Counter
from functools import cached_property

from knotdice.core.faces import FACE_OF, TURNS
from knotdice.core.messages import in_a_row, msg, msg_n
from knotdice.core.nouns import face_title
from knotdice.puzzles.kinds.fill.picture import FillPicture
from knotdice.puzzles.kinds.fill.tool import PLACE, TAKE_BACK, FillTool
from knotdice.puzzles.play import keys
from knotdice.puzzles.play.presenter import PuzzlePresenter
from knotdice.solver.flat import kind_of
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter

_STEP = 44  # From one face of the count to the next.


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

    def paint_status(self, ui: Painter, column: Column) -> None:
        """The hand is counted by face, since much of the reasoning is about what is left."""
        super().paint_status(ui, column)
        if self.puzzle.takes_any_face or not self.puzzle.loose_faces:
            return
        faces = {kind_of(glyph): TURNS[FACE_OF[glyph]][0] for glyph in self.puzzle.loose_faces}
        left = Counter(kind_of(die.top) for die in self.state.loose)
        widgets.divider(ui, column)
        row = column.take(_STEP + 14)
        for at, (kind, glyph) in enumerate(sorted(faces.items())):
            x = row.centre[0] + (at - len(faces) / 2) * _STEP
            face, count = Rect(x + 4, row.y, _STEP - 8, _STEP - 8), str(left[kind])
            said = in_a_row([face_title(FACE_OF[glyph]), msg_n("{count} left", "{count} left", left[kind])])
            with ui.read_as(said, Rect(x, row.y, _STEP, row.height)):
                ui.face(glyph, face, 1.0 if left[kind] else 0.35)
                ui.text(count, Rect(x, face.bottom + 2, _STEP, 20), theme.BOLD, align=0.5)
