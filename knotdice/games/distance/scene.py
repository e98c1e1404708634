"""Playing Distance."""

from collections.abc import Sequence

from knotdice.bots.luck import played
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Text, msg, msg_in, sentences
from knotdice.core.nouns import face_name
from knotdice.core.strands import strands
from knotdice.engine.moves import Draw, Move, NextRound, Pass
from knotdice.games.distance.ending import DistanceEnding
from knotdice.games.distance.narrator import DistanceNarrator
from knotdice.games.distance.picture import DistancePicture
from knotdice.games.distance.prospects import best_scores, mark_route, mark_scores
from knotdice.games.distance.rules import GAMES, WHY_OVER, Distance, DistanceState
from knotdice.games.distance.travelling import Travelling, only_journey
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table import slots
from knotdice.table.furniture import is_on_the_bag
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
    """The presenter of Distance."""

    game: Distance
    ending = DistanceEnding
    narrator = DistanceNarrator
    play_slots = (
        slots.rolling(msg("Second game")),
        KeySlot.shared("enter", msg_in("a die", "Place"), msg("Travel")),
        KeySlot.shared("r", msg_in("a die", "Turn"), msg("Other child")),
        slots.TRACE,
    )

    def __init__(self, table: Table[DistanceState]) -> None:
        super().__init__(table)
        self.placing = Placing(
            table, lambda: self.picture.boards(self.state), self._holdable, self.remind, self._on_click
        )
        self.travelling = Travelling(table, self.game)
        self.tracing = Tracing(table, lambda: self.state.page, lambda: table.awaits_stage)

    @property
    def picture(self) -> DistancePicture:
        table = self.table
        return DistancePicture(table.match, not table.awaits_stage, keeps_books=table.help.keeps_books)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.tracing, self.travelling if self.state.must_travel else self.placing)

    def instruction(self) -> Text:
        state = self.state
        if state.over:
            return sentences(
                WHY_OVER[state.over], msg("Game one ends {scores}.", scores=_one_to_another(state.scores))
            )
        if state.must_travel:
            return self.travelling.instruction()
        if state.held is None:
            return sentences(msg("Roll a die from the pool."), self.tracing.description)
        if self.table.is_rolling:
            return msg("Rolling…")
        if not self.placing.fits:
            face = face_name(FACE_OF[state.held.top])
            return msg("You must pass: neither child could cross this {face}, wherever it went.", face=face)
        if not (after := self._after_placing()):
            return self.placing.instruction()
        scores = best_scores(after, self.game.travels(after))
        best, now = max(scores.values()), state.scores[state.turn]
        if len(scores) > 1:
            reach = msg(
                "The best journey would leave your children {best} apart; they are {now} now.",
                best=best,
                now=now,
            )
        else:
            reach = msg(
                "The journey would leave your children {best} apart; they are {now} now.", best=best, now=now
            )
        return sentences(self.placing.instruction(), reach)

    def forced_move(self, state: DistanceState, seat: int) -> Move | None:
        """As the box, to find the only journey is the player's own work."""
        host = self.table.host
        if state.must_travel and host.is_real_game and host.help_for(seat).keeps_books:
            return only_journey(self.game, state)
        return super().forced_move(state, seat)

    def merit(self, move: Move) -> float:
        after = played(self.game, self.state, self.seat, move)
        return max(map(after.distance_after, self.game.travels(after)))

    def decorate(self, layout: Layout) -> None:
        """Before a Learner places a die: every journey's score, and the way of the best."""
        if after := self._after_placing():
            routes = self.game.travels(after)
            best = max(routes, key=after.distance_after)
            scores = best_scores(after, routes)
            layout.marks = [mark for mark in layout.marks if mark not in map(FLAT.opening, scores)]
            look = self.table.look(after.turn)
            mark_scores(layout, scores, best.cell, look)
            if not self.tracing.traced:
                mark_route(layout, after, best, routes[best], look)

    def view_actions(self) -> list[Action]:
        return [
            Action("trace", ("s",), msg("Trace"), self._trace_next, not self.table.result)
        ] * self.table.help.keeps_books

    def play_actions(self) -> list[Action]:
        state = self.state
        if state.over:
            return [self.table.action("second game", "space", msg("Second game"), NextRound(), True)]
        if state.must_travel:
            return self.travelling.actions()
        if state.held is None:
            return [self.table.action("roll", "space", msg("Roll"), Draw(), True)]
        return [self.table.offer("pass", "space", msg("Pass"), Pass(), True), *self.placing.actions()]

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
        widgets.figure(
            ui, column, msg("Game"), msg("{number} of {total}", number=len(state.earlier) + 1, total=GAMES)
        )
        column.y += 6
        rule = msg("You score the shortest chain of dice between your two children.")
        drawn = msg("It is counted in your colour.") if self.table.help.keeps_books else ""
        ui.paragraph(sentences(rule, drawn), column, theme.SMALL, theme.SOFT_INK)

    def _after_placing(self) -> DistanceState | None:
        if not (self.table.host.foretells and self.table.help.advises):
            return None
        if self.state.held and self.table.shows_moves and not self.table.refusal and self.placing.aimed:
            return played(self.game, self.state, self.seat, self.placing.aimed)
        return None

    def _trace_next(self) -> None:
        self.tracing.step_through(sorted(strands(self.state.page.board), key=lambda each: -len(each.pieces)))

    def _holdable(self) -> Sequence[Die]:
        return [self.state.held] if self.state.held else []

    def _on_click(self, ray: Ray, die: int | None) -> bool:
        on_the_pool = is_on_the_bag(self.table.world.stage.final, ray)
        if on_the_pool:
            self.table.attempt(Draw())
        return on_the_pool


def _one_to_another(scores: Sequence[int]) -> Text:
    *most, last = scores
    # For translators: scores, as in "5 to 3".
    return msg("{most} to {last}", most=_one_to_another(most), last=last) if most else str(last)


PARTS = SceneParts(DistancePicture, DistancePresenter)
