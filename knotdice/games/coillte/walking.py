"""Choosing a corner, naming the chase, and walking a token along the forest's paths."""

from itertools import pairwise

from knotdice.core.board import Cell
from knotdice.core.messages import msg, msg_in
from knotdice.core.spoken import Aiming
from knotdice.engine.moves import Move, Roll
from knotdice.games.coillte.picture import CHASE_CELL, TREE_CELL
from knotdice.games.coillte.rules import Chase, CoilltePhase, CoillteState, Corner, Step
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.targets import Targets
from knotdice.table.tools.tool import Tool
from knotdice.ui.controls import Action


class Walking(Tool):
    """The tool for every choice of a cell: a corner, the chase, or where a token walks to."""

    table: ToolTable[CoillteState]

    def reset(self) -> None:
        moves = map(Step, self.table.state.grid.cells) if self._goes_by_eye else self.table.moves()
        cells = {self.cell_of(move): move for move in moves}
        self.targets = Targets(self.table, {cell: move for cell, move in cells.items() if cell is not None})

    @property
    def _goes_by_eye(self) -> bool:
        """Every die is offered to a token, and the rules refuse those that are out of its reach."""
        return self.table.state.phase is CoilltePhase.STEP and not self.table.help.keeps_books

    @property
    def selection(self) -> object:
        return self.targets.chosen

    @property
    def aiming(self) -> Aiming:
        return Aiming(cell=self.targets.cell)

    def cell_of(self, move: Move) -> Cell | None:
        if isinstance(move, Chase):
            return TREE_CELL if move.die == self.table.state.tree.number else CHASE_CELL
        return move.cell if isinstance(move, Corner | Step) else None

    def actions(self) -> list[Action]:
        label = msg_in("a token", "Move") if self.table.state.phase is CoilltePhase.STEP else msg("Choose")
        return self.targets.actions(msg("Where"), label, self.table.attempt) if self.targets else []

    def decorate(self, layout: Layout) -> None:
        if not self.table.shows_moves:
            return
        state, paint = self.table.state, self.table.look(self.table.seat).paint
        if not self._goes_by_eye:
            layout.marks += (FLAT.lit(cell) for cell in self.targets.choices if cell != self.targets.cell)
        if cell := self.targets.cell:
            layout.marks.append(FLAT.outline(cell))
            if state.phase is CoilltePhase.STEP and not self._goes_by_eye:
                way = pairwise((state.tokens[state.turn], *state.reach[cell]))
                layout.marks += (FLAT.step(*cells, paint) for cells in way)

    def show_move(self, move: Move) -> None:
        self.targets.point(self.cell_of(move))

    def guide(self, layout: Layout, move: Move) -> None:
        if cell := self.cell_of(move):
            layout.marks.append(FLAT.star(cell))

    def on_point(self, ray: Ray) -> None:
        if self.table.live:
            self.targets.point(FLAT.cell_under(ray))

    def on_click(self, ray: Ray, button: str) -> bool:
        table, state = self.table, self.table.state
        if button != "left":
            return False
        cell, die = FLAT.cell_under(ray), table.world.die_under(ray)
        if cell and cell in self.targets.choices:
            table.attempt(self.targets.choices[cell])
        elif die == state.chase.number or (
            die == state.tree.number and state.phase is CoilltePhase.FIRST_ROLL
        ):
            table.attempt(Roll())
        elif cell and self.targets and state.grid.holds(cell):
            table.attempt(Step(cell))
        return True
