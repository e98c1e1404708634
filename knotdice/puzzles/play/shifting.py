"""Turning the spare, and pushing it into a row or a column."""

from functools import cached_property, partial

from knotdice.core.board import Cell, beside
from knotdice.core.cube import Die, spun
from knotdice.puzzles.hints.hint import Pointing
from knotdice.puzzles.moves import Push
from knotdice.puzzles.play import picture
from knotdice.puzzles.play.tool import ANTICLOCKWISE, PuzzleTool, arrow_keys
from knotdice.solver.shift import Lane, lanes
from knotdice.stage.layout import DieView, Layout, faded
from knotdice.stage.space import Ray
from knotdice.table.furniture import Tray
from knotdice.table.surface import FLAT
from knotdice.table.tools.pushing import entry_arrow
from knotdice.ui import theme
from knotdice.ui.controls import Action, neighbour
from knotdice.ui.key_bar import KeySlot


class Shifting(PuzzleTool):
    slots = (
        KeySlot("arrows", "Edge"),
        KeySlot("enter", "Push"),
        KeySlot("r", "Turn"),
        KeySlot("e", "Turn back"),
    )
    cursor: Cell | None = None
    _turned: Die | None = None

    @cached_property
    def _entries(self) -> dict[Cell, Lane]:
        size = (self.puzzle.extent.width, self.puzzle.extent.height)
        return {beside(lane.cells(*size)[0], lane.side): lane for lane in lanes(*size)}

    @property
    def spare(self) -> Die:
        (spare,) = self.state.loose
        return self._turned if self._turned and self._turned.number == spare.number else spare

    def layout(self, pointing: Pointing | None) -> Layout:
        state, spare = self.state, self.spare
        tray = Tray("spare", picture.page_edge(state) + 1.0, self.puzzle.extent.bottom / 2, 1)
        layout = picture.flat_layout(state, tray.corners())
        tray.lay(layout, "Spare")
        layout.dice.append(DieView(spare.number, tray.place(0), spare.orientation))
        for cell, lane in {} if state.is_solved else self._entries.items():
            if pointing and lane == pointing.lane:
                layout.marks.append(entry_arrow(cell, lane.side, picture.FOCUS, 0.9))
            elif cell == self.cursor:
                layout.ghosts.append(DieView(spare.number, FLAT.at(*cell), spare.orientation, opacity=0.75))
                far_end = beside(
                    lane.cells(self.puzzle.extent.width, self.puzzle.extent.height)[-1], lane.side.opposite
                )
                layout.marks.append(FLAT.outline(cell))
                layout.marks.append(entry_arrow(far_end, lane.side, theme.GOLD, 0.62)._replace(id="way out"))
            elif self._entries.get(self.cursor or cell) != Lane(lane.side.opposite, lane.line):
                layout.marks.append(entry_arrow(cell, lane.side, faded(theme.DEEP_GOLD, 0.8), 0.5))
        if pointing:
            layout.marks += picture.hint_marks(state, pointing)
        return layout

    def actions(self) -> list[Action]:
        return [
            Action("push", ("enter",), "Push", self._push, primary=self.cursor is not None),
            Action("turn", ("r", "tab"), "Turn", partial(self._turn, 1)),
            Action("turn back", (*ANTICLOCKWISE, "shift+tab"), "Turn back", partial(self._turn, -1)),
            *arrow_keys("Edge", self._step),
        ]

    def _step(self, key: str) -> None:
        self.cursor = neighbour({cell: self.world.as_seen(cell) for cell in self._entries}, self.cursor, key)

    def _turn(self, quarters: int) -> None:
        self._turned = Die(self.spare.number, spun(self.spare.orientation, quarters))

    def _push(self) -> None:
        if self.cursor is None:
            self._step("left")
        else:
            push, self._turned = Push(self._entries[self.cursor], self.spare.top), None
            self.make(push)

    def on_point(self, ray: Ray) -> None:
        cell = FLAT.cell_under(ray)
        self.cursor = cell if cell in self._entries else None

    def on_click(self, ray: Ray, button: str) -> None:
        self.on_point(ray)
        if button == "left" and self.cursor is not None:
            self._push()
        elif button == "right":
            self._turn(-1)
        elif self.world.die_under(ray) == self.spare.number:
            self._turn(1)
