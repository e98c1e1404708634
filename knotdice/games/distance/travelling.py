"""Choosing a child, and the space that it travels to."""

from collections.abc import Iterable
from dataclasses import replace

from knotdice.core.board import Cell
from knotdice.core.messages import Message, msg, msg_n
from knotdice.core.spoken import Aiming, from_the_centre
from knotdice.engine.moves import Move
from knotdice.games.distance.prospects import mark_child, mark_route, mark_scores
from knotdice.games.distance.rules import Distance, DistanceState, Travel
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.targets import Targets
from knotdice.table.tools.tool import Tool
from knotdice.ui.controls import Action


def _are_together(state: DistanceState) -> bool:
    return len(set(state.children[state.turn])) == 1


def _distinct(state: DistanceState, travels: Iterable[Travel]) -> list[Travel]:
    """Of two children in one space, the upper one goes."""
    return [travel for travel in travels if travel.child == 1 or not _are_together(state)]


def only_journey(game: Distance, state: DistanceState) -> Travel | None:
    """The one that must be made, if there is no other. May assume that a child is to travel."""
    travels = _distinct(state, game.travels(state))
    return travels[0] if len(travels) == 1 else None


class Travelling(Tool):
    """The tool for choosing a journey. As the box it offers either child every space round the dice."""

    table: ToolTable[DistanceState]

    def __init__(self, table: ToolTable[DistanceState], game: Distance) -> None:
        super().__init__(table)
        self._game = game

    def reset(self) -> None:
        state = self.table.state
        self.routes = self._game.travels(state) if state.must_travel else {}
        ends: dict[Cell, list[Travel]] = {}
        for travel in _distinct(state, self.routes if self.table.help.keeps_books else self._every_way()):
            ends.setdefault(travel.cell, []).append(travel)
        self.targets = Targets(self.table, ends)
        self.child = 0  # Who goes, where either could.
        if len(ends) == 1:
            self.targets.point(*ends)

    def _every_way(self) -> list[Travel]:
        state = self.table.state
        return [
            Travel(child, cell) for cell in state.page.board.border for child in (0, 1)
        ] * state.must_travel

    @property
    def travel(self) -> Travel | None:
        return self._preferred(self.targets.chosen) if self.targets.chosen else None

    @property
    def selection(self) -> object:
        return self.travel

    @property
    def aiming(self) -> Aiming | None:
        if not self.targets:
            return None
        state, travel = self.table.state, self.travel
        start = state.children[state.turn][travel.child if travel else self.child]
        child = msg("Child: {place}", place=from_the_centre(start))
        return Aiming(child if travel or not self.table.help.keeps_books else "", cell=self.targets.cell)

    def instruction(self) -> Message:
        level = self.table.help
        if not level.keeps_books:
            return msg("Send the ringed child along a strand over the new die.")
        if (travel := self.travel) is None and level.advises:
            return msg("Send a child to a numbered space. The number is how far apart it would leave them.")
        if travel is None:
            return msg("Send a child to a lit space.")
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
        is_by_eye = not self.table.help.keeps_books
        either_could = len(self.targets.chosen or ()) > 1 or (
            is_by_eye and not _are_together(self.table.state)
        )
        go, *aims = self.targets.actions(msg("Where"), msg("Travel"), self._go)
        return [
            go if self.travel else replace(go, label=msg("Choose"), in_bar=True),
            *aims,
            Action("other child", ("r", "tab"), msg("Other child"), self._swap_child, in_bar=either_could),
        ]

    def decorate(self, layout: Layout) -> None:
        if not self.table.shows_moves:
            return
        state, travel, level = self.table.state, self.travel, self.table.help
        look = self.table.look(state.turn)
        if not level.keeps_books:
            mark_child(layout, state.children[state.turn][self.child], look)
            layout.marks += [FLAT.outline(travel.cell)] if travel else []
            return
        ends = self.targets.choices
        numbered = [cell for cell in ends if level.advises or cell == self.targets.cell]
        layout.marks += [FLAT.opening(cell) for cell in ends if cell not in numbered]
        scores = {cell: state.distance_after(self._preferred(ends[cell])) for cell in numbered}
        mark_scores(layout, scores, self.targets.cell, look)
        if travel:
            mark_route(layout, state, travel, self.routes[travel], look)

    def show_move(self, move: Move) -> None:
        if isinstance(move, Travel):
            self.child = move.child
            self.targets.point(move.cell)

    def guide(self, layout: Layout, move: Move) -> None:
        if isinstance(move, Travel):
            layout.marks.append(FLAT.star(move.cell))

    def on_point(self, ray: Ray) -> None:
        if self.table.live and (cell := FLAT.cell_under(ray)) in self.targets.choices:
            if cell != self.targets.cell or self.travel in self.routes:
                self.table.refusal = None
            self.targets.point(cell)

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
        self.child, self.table.refusal = 1 - self.child, None
