"""Turning the spare, and pushing it into a row or a column."""

from collections.abc import Callable
from functools import partial

from knotdice.core.board import Cell, beside
from knotdice.core.cube import Die, spun
from knotdice.core.messages import msg
from knotdice.core.spoken import Aiming
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push
from knotdice.puzzles.hint import HintStep
from knotdice.puzzles.kinds.shift.rules import lane_of, lanes_of, places_along
from knotdice.puzzles.play import keys, marks
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.shift import Lane
from knotdice.stage.layout import DieView, Layout, faded
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.pushing import entry_arrow
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme
from knotdice.ui.controls import Action, neighbour

EDGE, PUSH = msg("Edge"), msg("Push")
_DIM = faded(theme.DEEP_GOLD, 0.8)  # For every arrow: a lit one would pass for the cursor.
_EDGE_STEPS = {
    "up": msg("Edge up"),
    "right": msg("Edge right"),
    "down": msg("Edge down"),
    "left": msg("Edge left"),
}


class ShiftTool(Tool):
    """A cursor round the edge of a shift, and the way that the spare has been turned."""

    table: ToolTable[PuzzleState]

    def __init__(self, table: ToolTable[PuzzleState], hint_step: Callable[[], HintStep | None]) -> None:
        super().__init__(table)
        self.cursor: Cell | None = None
        self._hint_step = hint_step
        self._turned: Die | None = None
        puzzle = table.state.puzzle
        self._entries = {
            beside(places_along(lane, puzzle)[0].column, lane.side): lane for lane in lanes_of(puzzle)
        }

    @property
    def spare(self) -> Die:
        (spare,) = self.table.state.loose
        return self._turned if self._turned and self._turned.number == spare.number else spare

    @property
    def selection(self) -> object:
        return self.cursor

    @property
    def aimed_cells(self) -> list[Cell]:
        """The row or column that the cursor would push."""
        puzzle = self.table.state.puzzle
        return [at.column for at in places_along(self._entries[self.cursor], puzzle)] if self.cursor else []

    def show_move(self, move: Move) -> None:
        """A hint points for itself, and a ghost that was left elsewhere would pass for its advice."""
        self.cursor = None

    def decorate(self, layout: Layout) -> None:
        spare, step = self.spare, self._hint_step()
        hinted = lane_of(step.move) if step and isinstance(step.move, Push) else None
        aimed = self._entries[self.cursor] if self.cursor else None
        layout.change_dice({spare.number}, orientation=spare.orientation)
        for cell, lane in self._entries.items():
            if lane == hinted:
                layout.marks.append(entry_arrow(cell, lane.side, marks.FOCUS, 0.9))
            elif lane == aimed:
                way_out = beside(places_along(lane, self.table.state.puzzle)[-1].column, lane.side.opposite)
                layout.ghosts.append(DieView(spare.number, FLAT.at(*cell), spare.orientation, opacity=0.75))
                layout.marks.append(FLAT.outline(cell))
                layout.marks.append(entry_arrow(way_out, lane.side, _DIM, 0.5)._replace(id="way out"))
            elif aimed != Lane(lane.side.opposite, lane.line):
                layout.marks.append(entry_arrow(cell, lane.side, _DIM, 0.5))

    @property
    def aiming(self) -> Aiming:
        return Aiming("", self.spare.top, self.cursor)

    def actions(self) -> list[Action]:
        return [
            Action("push", ("enter",), PUSH, self._push, primary=self.cursor is not None),
            Action("turn", ("r", "tab"), keys.TURN, partial(self._turn, 1)),
            Action(
                "turn back", (*keys.ANTICLOCKWISE_KEYS, "shift+tab"), keys.TURN_BACK, partial(self._turn, -1)
            ),
            *keys.arrow_actions(self._step, EDGE, _EDGE_STEPS),
        ]

    def _step(self, key: str) -> None:
        places = {cell: self.table.world.as_seen(cell) for cell in self._entries}
        self.cursor = neighbour(places, self.cursor, key)

    def _turn(self, quarters: int) -> None:
        self._turned = Die(self.spare.number, spun(self.spare.orientation, quarters))

    def _push(self) -> None:
        if self.cursor is None:
            self._step("left")
        else:
            lane, glyph, self._turned = self._entries[self.cursor], self.spare.top, None
            self.table.attempt(Push(lane.side, lane.line, glyph))

    def on_point(self, ray: Ray) -> None:
        cell = FLAT.cell_under(ray)
        self.cursor = cell if cell in self._entries else None

    def on_click(self, ray: Ray, button: str) -> bool:
        self.on_point(ray)
        if button == "left" and self.cursor is not None:
            self._push()
        elif button == "right":
            self._turn(-1)
        elif self.table.world.die_under(ray) == self.spare.number:
            self._turn(1)
        return True
