"""A mend at the table."""

import math
from functools import cached_property, partial

from knotdice.core.board import STEPS, beside
from knotdice.core.cube import BOTTOM, TOP, shown
from knotdice.core.faces import FACE_OF, SIDES, Side
from knotdice.core.messages import Text, msg
from knotdice.core.nouns import face_title
from knotdice.core.solid import OuterFace, Rim
from knotdice.puzzles.kinds.mend.tool import NEXT_TIP, SPIN, SPIN_BACK, TIP, TIP_KEYS, MendTool, tip_button
from knotdice.puzzles.play.presenter import PuzzlePresenter
from knotdice.puzzles.words import as_saved
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.panels import HeldFace
from knotdice.table.surface import FLAT
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import for_the_device, in_force, key_of, shown_key
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter, split

_PREVIEW = 0.27  # From the middle of a die to the edge of the face that a tip would bring up, in faces.
_SIDE, _STEP, _TWO_TIPS = 44, 52, 36  # Of the faces in the side panel.
_AFTER_THE_SPIN = for_the_device(
    msg(
        "That one is mended. The top middle die needs another face: point at its arrows to "
        "see what each tip brings up, and click the one that fits."
    ),
    msg(
        "That one is mended. The top middle die needs another face: tap its arrows to see "
        "what each tip brings up, and tap again on the one that fits."
    ),
    pad=msg(
        "That one is mended. The top middle die needs another face: move to it, press {look} "
        "until a tip fits, and then {tip}.",
        look=key_of("tab"),
        tip=key_of("enter"),
    ),
)


class MendPresenter(PuzzlePresenter):
    """A mend's keys, and the faces that tips would bring up: one on the die, and all in the panel."""

    slots = (
        KeySlot("turn", "r", SPIN),
        KeySlot("turn back", "e", SPIN_BACK),
        KeySlot("next tip", "tab", NEXT_TIP),
        KeySlot("tip", "enter", TIP),
    )

    @cached_property
    def tool(self) -> MendTool:
        return MendTool(self.table, lambda: self.attempt.hint_step)

    def play_actions(self) -> list[Action]:
        return self.tool.actions()

    def actions(self) -> list[Action]:
        """The key that usually frames the table tips a die here."""
        actions, tips = super().actions(), [in_force(TIP_KEYS[Side.W])] * self.table.live
        return [each for each in actions if each.id != "frame" or each.keys_in_force != tips]

    def taken_sides(self) -> list[Rim]:
        at = self.tool.free_die if self.tool in self.tools else None
        return [*super().taken_sides(), *((OuterFace(at, TOP), side) for side in SIDES if at)]

    def advice(self) -> Text:
        """The lesson goes on to the tip, once the last die has no loose end."""
        loose = {cell for end in self.state.loose_ends for cell in (end[0], beside(*end))}
        is_lesson = self.puzzle.note == as_saved(self.words.notes[1])
        return (
            _AFTER_THE_SPIN if is_lesson and self.puzzle.places[-1].column not in loose else super().advice()
        )

    def paint_on_table(self, ui: Painter) -> None:
        at, side = self.tool.free_die, self.tool.previewed
        if self.table.live and not self.is_pencilling and at and side is not None:
            middle, edge = self.table.world.camera.project(
                [FLAT.at(at.x + out, at.z, 0.5) for out in (0, _PREVIEW)]
            )
            half = max(14, round(math.dist(middle, edge) / 2) * 2)
            rect = Rect(middle[0] - half, middle[1] - half, 2 * half, 2 * half)
            ui.box(rect.inset(-4), theme.NIGHT, 7)
            ui.box(rect.inset(-2.5), theme.GOLD, 6)
            ui.face(self.tool.brought_up(at, side), rect)

    def paint_status(self, ui: Painter, column: Column) -> None:
        super().paint_status(ui, column)
        widgets.divider(ui, column)
        ui.text(msg("What a tip brings up"), column.take(20, 2), theme.SMALL_BOLD, theme.SOFT_INK, 0.5)
        x, y = column.take(3 * _STEP).centre
        middle, at = Rect(x - _SIDE / 2, y - _SIDE / 2, _SIDE, _SIDE), self.tool.free_die
        if at:
            ui.face(self.state.board[at.column], middle.inset(6), 0.55)
        for side in SIDES:
            across, down = STEPS[side]
            rect = middle._replace(x=middle.x + across * _STEP, y=middle.y + down * _STEP)
            if at:
                tip, is_aimed = partial(self.tool.tip, side), side is self.tool.aimed
                face = HeldFace(self.tool.brought_up(at, side), tip, is_aimed, id=tip_button(side))
                panels.face_button(ui, rect, face)
            else:
                ui.box(rect, faded(theme.GREEN, 0.15), 3)
            key_x = rect.x - widgets.CAP_HEIGHT - 6 if across < 0 else rect.right + 6
            widgets.key_cap(ui, shown_key(TIP_KEYS[side]), key_x, rect.centre[1] + down * 6)
        under = face_title(FACE_OF[shown(self.state.orientations[at], BOTTOM)]) if at else "–"
        widgets.figure(ui, column, msg("Underneath"), under)
        self._paint_two_tips(ui, column.take(_TWO_TIPS, 6))

    def _paint_two_tips(self, ui: Painter, row: Rect) -> None:
        """The underside comes up in two ways, since opposite tips agree. Each is beside its keys."""
        at = self.tool.free_die
        for side, room in zip((Side.N, Side.E), split(row, 1, 1), strict=True):
            rect, key = room._replace(width=_TWO_TIPS), shown_key(TIP_KEYS[side])
            if at:
                ui.face(self.tool.brought_up(at, side, side), rect)
            else:
                ui.box(rect, faded(theme.GREEN, 0.15), 3)
            x = rect.right + 6
            for _ in range(2):
                x += widgets.key_cap(ui, key, x, rect.centre[1]) + 2
