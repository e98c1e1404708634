"""Choosing a child, and the space that it travels to."""

from collections.abc import Callable

from knotdice.core.board import Cell
from knotdice.core.messages import Message, msg, msg_n
from knotdice.engine.moves import Move
from knotdice.games.distance.prospects import mark_route, mark_scores
from knotdice.games.distance.rules import Distance, DistanceState, Travel
from knotdice.stage.layout import Colour, Layout
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.targets import Targets
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme
from knotdice.ui.controls import Action


class Travelling(Tool):
    """The tool for choosing a journey."""

    table: ToolTable[DistanceState]

    def __init__(
        self, table: ToolTable[DistanceState], game: Distance, route_colour: Callable[[], Colour]
    ) -> None:
        super().__init__(table)
        self._game, self._route_colour = game, route_colour

    def reset(self) -> None:
        state = self.table.state
        self.routes = self._game.travels(state) if state.must_travel else {}
        ends: dict[Cell, list[Travel]] = {}
        together = len(set(state.children[state.turn])) == 1
        for travel in self.routes:
            if not together or travel.child == 1:  # Of two in one space, the upper one goes.
                ends.setdefault(travel.cell, []).append(travel)
        self.targets = Targets(self.table, ends)
        self.child = 0  # Who goes, where either could.

    @property
    def travel(self) -> Travel | None:
        return self._preferred(self.targets.chosen) if self.targets.chosen else None

    @property
    def selection(self) -> object:
        return self.travel

    def instruction(self) -> Message:
        if (travel := self.travel) is None:
            return msg("Send a child to a numbered space. The number is how far apart it would leave them.")
        apart = self.table.state.distance_after(travel)
        if bounces := len(self.routes[travel]) - 1:
            return msg_n(
                "This journey, with {count} bounce, would leave your children {distance} apart.",
                "This journey, with {count} bounces, would leave your children {distance} apart.",
                bounces,
                distance=apart,
            )
        return msg("This journey would leave your children {distance} apart.", distance=apart)

    def actions(self) -> list[Action]:
        either_could = len(self.targets.chosen or ()) > 1
        return [
            *self.targets.actions(msg("Where"), msg("Travel"), self._go),
            Action("other child", ("r", "tab"), msg("Other child"), self._swap_child, in_bar=either_could),
        ]

    def decorate(self, layout: Layout) -> None:
        if not self.table.shows_moves:
            return
        state, travel = self.table.state, self.travel
        scores = {
            cell: state.distance_after(self._preferred(each)) for cell, each in self.targets.choices.items()
        }
        colour = self._route_colour()
        mark_scores(layout, scores, self.targets.cell, colour)
        layout.marks.append(FLAT.outline(state.page.placed[-1][0]))
        if travel:
            mark_route(layout, state, travel, self.routes[travel], None, colour)

    def show_move(self, move: Move) -> None:
        if isinstance(move, Travel):
            self.child = move.child
            self.targets.point(move.cell)

    def guide(self, layout: Layout, move: Move) -> None:
        if isinstance(move, Travel):
            layout.marks.append(FLAT.outline(move.cell, theme.WHITE)._replace(thickness=0.12))

    def on_point(self, ray: Ray) -> None:
        if self.table.live and (cell := FLAT.cell_under(ray)) in self.targets.choices:
            self.targets.point(cell)
            self.table.refusal = None

    def on_click(self, ray: Ray, button: str) -> bool:
        if button == "right" and self.table.live:
            self._swap_child()
        elif button == "left" and (cell := FLAT.cell_under(ray)):
            # A space that is out of reach is tried too, so that the rules can say why.
            self._go(self.targets.choices.get(cell, [Travel(0, cell)]))
        return True

    def _preferred(self, travels: list[Travel]) -> Travel:
        return next((each for each in travels if each.child == self.child), travels[0])

    def _go(self, travels: list[Travel]) -> None:
        self.table.attempt(self._preferred(travels))

    def _swap_child(self) -> None:
        self.child = 1 - self.child
