"""Playing Distance."""

from collections.abc import Sequence

from knotdice.bots.luck import played
from knotdice.core.cube import Die
from knotdice.core.messages import Text
from knotdice.core.strands import strands
from knotdice.engine.moves import Draw, NextRound, Pass
from knotdice.games.distance.ending import DistanceEnding
from knotdice.games.distance.narrator import DistanceNarrator
from knotdice.games.distance.picture import DistancePicture
from knotdice.games.distance.prospects import best_scores, mark_route, mark_scores, route_colour
from knotdice.games.distance.rules import GAMES, WHY_OVER, Distance, DistanceState
from knotdice.games.distance.travelling import Travelling
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table.presenter import SceneParts
from knotdice.table.surface import FLAT
from knotdice.table.table import Table
from knotdice.table.tools.placing import Placing
from knotdice.table.tools.tool import Tool
from knotdice.table.tools.tracing import Tracing
from knotdice.table.turns import TurnPresenter
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter


class DistancePresenter(TurnPresenter[DistanceState]):
    game: Distance
    ending = DistanceEnding
    narrator = DistanceNarrator
    play_slots = (
        KeySlot("space", "Roll", "Second game"),
        KeySlot("enter", "Place", "Travel"),
        KeySlot("arrows", "Where"),
        KeySlot("r", "Turn", "Other child"),
    )
    extra_slots = (KeySlot("s", "Trace"),)

    def __init__(self, table: Table[DistanceState]) -> None:
        super().__init__(table)
        self.placing = Placing(
            table, lambda: self.picture.boards(self.state), self._holdable, self.remind, self._on_click
        )
        self.travelling = Travelling(table, self.game)
        self.tracing = Tracing(table, lambda: self.state.page, lambda: table.awaits_stage)

    @property
    def picture(self) -> DistancePicture:
        return DistancePicture(self.table.match, has_landed=not self.table.awaits_stage)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.tracing, self.travelling if self.state.must_travel else self.placing)

    def instruction(self) -> Text:
        state = self.state
        if state.over:
            return f"{WHY_OVER[state.over]} Game one ends {' to '.join(map(str, state.scores))}."
        if state.must_travel:
            return self.travelling.instruction()
        if state.held is None:
            return f"Roll a die from the pool. {self.tracing.description}".strip()
        if self.table.awaits_stage:
            return "Rolling…"
        if not self.placing.fits:
            return f"You must pass: neither child could cross this {state.held.face_name}, wherever it went."
        if not (after := self._after_placing()):
            return self.placing.instruction("")
        scores = best_scores(after, self.game.travels(after))
        best, now = max(scores.values()), state.scores[state.turn]
        at_best = "The best journey" if len(scores) > 1 else "The journey"
        reach = f"{at_best} would leave your children {best} apart; they are {now} now."
        return f"{self.placing.instruction('')} {reach}"

    def decorate(self, layout: Layout) -> None:
        """Before a die is placed: every journey's score, and the way of the best."""
        if after := self._after_placing():
            routes = self.game.travels(after)
            best = max(routes, key=after.distance_after)
            scores, ghost = best_scores(after, routes), after.page.placed[-1][0]
            layout.marks = [mark for mark in layout.marks if mark not in map(FLAT.opening, scores)]
            colour = route_colour(self.table.match.players)
            mark_scores(layout, scores, best.cell, colour)
            if not self.tracing.traced:
                mark_route(layout, after, best, routes[best], ghost, colour)

    def view_actions(self) -> list[Action]:
        return [Action("trace", ("s",), "Trace", self._trace_next)]

    def play_actions(self) -> list[Action]:
        state = self.state
        if state.over:
            return [self.table.action("second game", "space", "Second game", NextRound(), True)]
        if state.must_travel:
            return self.travelling.actions()
        if state.held is None:
            return [self.table.action("roll", "space", "Roll", Draw(), True)]
        return [self.table.offer("pass", "space", "Pass", Pass(), True), *self.placing.actions()]

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.table.shown_state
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

    def _after_placing(self) -> DistanceState | None:
        if not self.table.host.foretells:
            return None
        if self.state.held and self.table.shows_moves and not self.table.refusal and self.placing.aimed:
            return played(self.game, self.state, self.seat, self.placing.aimed)
        return None

    def _trace_next(self) -> None:
        self.tracing.step_through(sorted(strands(self.state.page.board), key=lambda each: -len(each.pieces)))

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
