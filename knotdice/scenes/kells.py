"""Kells on the table."""

from knotdice.core.board import Extent
from knotdice.core.words import counted
from knotdice.render.layout import Layout
from knotdice.rules.game import Outcome
from knotdice.rules.illumination import Desk
from knotdice.rules.kells import DISCARDS_ALLOWED, Kells
from knotdice.scenes.desk import DeskScene
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Column, Painter


class KellsScene(DeskScene):
    game: Kells
    warns_of_loss = True

    def table(self, state: Desk) -> Layout:
        layout = super().table(state)
        outcome = self.game.outcome(state)
        if outcome and outcome.winners:
            left, top, right, bottom = Extent.of(state.page.board)
            knot = self.surface.corners(Extent(left - 2, top - 1, right + 2, bottom + 1))
            layout.shot, layout.tags = layout.shot._replace(subject=tuple(knot)), []
        return layout

    def headline(self, outcome: Outcome) -> str:
        return f"You win, with {counted(outcome.scores[0], 'point')}" if outcome.winners else "You lose"

    def paint_result(self, ui: Painter, column: Column, outcome: Outcome) -> None:
        if not outcome.winners:
            super().paint_result(ui, column, outcome)
            return
        ui.text(str(outcome.scores[0]), column.take(54), theme.TITLE, theme.RED, 0.5)
        if rating := self.game.rating(outcome.scores[0]):
            ui.paragraph(rating[0], column, theme.SUBHEAD, theme.GREEN, 0, 0.5)
            ui.paragraph(rating[1], column, theme.BODY, theme.SOFT_INK, 0, 0.5)
        widgets.divider(ui, column)

    def paint_game(self, ui: Painter, column: Column) -> None:
        super().paint_game(ui, column)
        state = self.state
        wasted = len(state.box) + (state.unplayed if state.page.board.is_complete else 0)
        left = max(0, DISCARDS_ALLOWED - wasted)
        widgets.figure(ui, column, "Discards left", left, theme.INK if left else theme.RED)
        widgets.figure(ui, column, "Dice in the knot", len(state.page.board))
        if not self.match.outcome:
            column.y += 6
            goal = f"Close every end, with at least {self.game.dice_needed} dice in the knot."
            ui.paragraph(goal, column, theme.SMALL, theme.SOFT_INK)
