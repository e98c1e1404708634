"""Playing Distance."""

from collections.abc import Sequence

from knotdice.core.cube import Die
from knotdice.engine.moves import Draw, NextRound, Pass
from knotdice.games.distance.ending import DistanceEnding
from knotdice.games.distance.picture import DistancePicture
from knotdice.games.distance.rules import GAMES, WHY_OVER, Distance, DistanceState
from knotdice.games.distance.travelling import Travelling
from knotdice.stage.space import Ray
from knotdice.table.presenter import SceneParts
from knotdice.table.table import Table
from knotdice.table.tools.placing import Placing
from knotdice.table.tools.tool import Tool
from knotdice.table.turns import TurnPresenter
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Slot
from knotdice.ui.painter import Column, Painter


class DistancePresenter(TurnPresenter[DistanceState]):
    game: Distance
    ending = DistanceEnding
    play_slots = (
        Slot("space", "Roll", "Second game"),
        Slot("enter", "Place", "Travel"),
        Slot("arrows", "Where"),
        Slot("r", "Turn", "Other child"),
    )

    def __init__(self, table: Table[DistanceState]) -> None:
        super().__init__(table)
        self.placing = Placing(
            table, lambda: self.picture.boards(self.state), self._holdable, self.remind, self._on_click
        )
        self.travelling = Travelling(table, self.game)

    @property
    def picture(self) -> DistancePicture:
        return DistancePicture(self.table.match, has_landed=not self.table.awaits_stage)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.travelling if self.state.must_travel else self.placing,)

    def instruction(self) -> str:
        state = self.state
        if state.over:
            return f"{WHY_OVER[state.over]} Game one ends {' to '.join(map(str, state.scores))}."
        if state.must_travel:
            return self.travelling.instruction()
        if state.held is None:
            return "Roll a die from the pool."
        if self.table.awaits_stage:
            return "Rolling…"
        if not self.placing.fits:
            return f"You must pass: neither child could cross this {state.held.face_name}, wherever it went."
        return self.placing.instruction("")

    def play_actions(self) -> list[Action]:
        state = self.state
        if state.over:
            return [self.table.action("space", "Second game", NextRound(), True)]
        if state.must_travel:
            return self.travelling.actions()
        if state.held is None:
            return [self.table.action("space", "Roll", Draw(), True)]
        return [self.table.offer("space", "Pass", Pass(), True), *self.placing.actions()]

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.state
        for seat, score in enumerate(state.scores):
            self.paint_seat(
                ui,
                column,
                seat,
                f"{state.earlier[0][seat]} + {score} = {state.totals[seat]}" if state.earlier else score,
            )
        widgets.divider(ui, column)
        widgets.figure(ui, column, "Game", f"{len(state.earlier) + 1} of {GAMES}")
        widgets.figure(ui, column, "Dice in the pool", len(state.pool))
        column.y += 6
        rule = "You score the shortest chain of dice between your two children. It is drawn in your colour."
        ui.paragraph(rule, column, theme.SMALL, theme.SOFT_INK)

    def _holdable(self) -> Sequence[Die]:
        return [self.state.held] if self.state.held else []

    def _on_click(self, ray: Ray, die: int | None) -> bool:
        state = self.state
        on_the_pool = self.picture.plan(state).pool.holds(ray) or any(
            each.number == die for each in state.pool
        )
        if on_the_pool:
            self.table.attempt(Draw())
        return on_the_pool


PARTS = SceneParts(DistancePicture, DistancePresenter)
