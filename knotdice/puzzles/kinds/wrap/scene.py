"""A wrap at the table."""

from collections.abc import Mapping
from functools import cached_property

from knotdice.core.messages import msg, msg_in
from knotdice.core.net import is_block
from knotdice.core.notation import from_rows
from knotdice.core.solid import OuterFace
from knotdice.puzzles.kinds.wrap.picture import WrapPicture, paint_net
from knotdice.puzzles.kinds.wrap.tool import WrapTool
from knotdice.puzzles.play import keys
from knotdice.puzzles.play.presenter import PuzzlePresenter
from knotdice.stage.space import Ray, Rect
from knotdice.table.net_sheet import NetSheet
from knotdice.table.solids import Aim, Stand
from knotdice.table.tools.ways import paint_ways
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter

# Of the room. Only a block can be played on its net alone.
_NET_SHARE, _ELEVATIONS_SHARE = 0.6, 0.45
_TURN_OVER = msg_in("a stack", "Turn over")
_UNFOLDED_DIE = (".╷..", "╭┼─┐", ".┤..")


class WrapPresenter(PuzzlePresenter):
    """A wrap's stack and its net, side by side."""

    slots = (
        keys.TURN_SLOT,
        KeySlot("next face", "tab", keys.NEXT_FACE),
        keys.PIN_SLOT,
        KeySlot("turn over", "v", _TURN_OVER),
    )
    _net_room: Rect | None = None  # That the net was fitted to.

    @cached_property
    def tool(self) -> WrapTool:
        return WrapTool(self.table)

    @property
    def picture(self) -> WrapPicture:
        return WrapPicture(self.table.match, self.tool.stand)

    @property
    def stand(self) -> Stand:
        return self.tool.stand

    def aim(self, ray: Ray) -> Aim | None:
        return self.tool.take_aim(ray)

    def face_cells(self) -> Mapping[OuterFace, tuple[float, float]]:
        return self.tool.net_cells

    def play_actions(self) -> list[Action]:
        return self.tool.actions()

    def view_actions(self) -> list[Action]:
        return [Action("turn over", ("v",), _TURN_OVER, self.tool.turn_over)]

    def _net(self, room: Rect) -> NetSheet:
        if not self.tool.net or self._net_room != room:
            share = _NET_SHARE if is_block(self.puzzle.places) else _ELEVATIONS_SHARE
            self.tool.net = NetSheet(self.puzzle.places, room._replace(width=room.width * share))
            self._net_room = room
        return self.tool.net

    def viewport(self, width: float, height: float) -> Rect:
        room = self.room(width, height)
        left = self._net(room).rect.right + 10
        return room._replace(x=left, width=room.right - left)

    def paint(self, ui: Painter) -> Rect:
        net, cursor = (
            self._net(self.room(ui.width, ui.height)),
            self.tool.outlines() | self.supposed_outlines() if self.table.live else {},
        )
        paint_net(ui, net, self.state, cursor, self.attempt.hint_step, self.side_marks())
        return super().paint(ui)

    def paint_faults(self, ui: Painter, column: Column) -> None:
        widgets.figure(ui, column, msg("Clashes"), len(self.state.solid.clashes))

    def paint_status(self, ui: Painter, column: Column) -> None:
        super().paint_status(ui, column)
        widgets.divider(ui, column)
        held = self.state.why_held(face.position) if (face := self.tool.cursor) else None
        paint_ways(ui, column, self.tool.listed, is_solid=True, why_none=held)
        widgets.divider(ui, column)
        side = 34
        space = column.take(len(_UNFOLDED_DIE) * side)
        for (x, y), glyph in from_rows(_UNFOLDED_DIE).items():
            ui.face(glyph, Rect(space.x + x * side, space.y + y * side, side, side))
        words = Rect(space.x + 2 * side + 8, space.y + 4, space.width - 2 * side - 8, 22)
        ui.text(msg("One die, unfolded"), words, theme.SMALL, theme.SOFT_INK)
