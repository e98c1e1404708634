"""Kells on the table."""

from collections.abc import Sequence

from knotdice.core.board import design_score
from knotdice.core.messages import Text, msg
from knotdice.core.nouns import dice
from knotdice.engine.moves import Move, Place
from knotdice.games.illumination.hand import DISCARD_SLOT, HandTurn
from knotdice.games.illumination.narrator import IlluminationNarrator
from knotdice.games.illumination.picture import IlluminationPicture
from knotdice.games.illumination.rules import Discard, IlluminationState
from knotdice.games.kells.bot import KellsEvaluator
from knotdice.games.kells.ending import KellsEnding
from knotdice.games.kells.reach import in_reach
from knotdice.games.kells.rules import Kells
from knotdice.table import slots
from knotdice.table.presenter import Query, SceneParts
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.table.turns import TurnPresenter
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter


class KellsPresenter(TurnPresenter[IlluminationState]):
    """The presenter of Kells."""

    game: Kells
    ending = KellsEnding
    narrator = IlluminationNarrator
    warns_of_loss = True
    play_slots = (slots.rolling(msg("Reroll")).or_else(slots.NEXT_DIE), slots.PLACE, slots.TURN, DISCARD_SLOT)

    def __init__(self, table: Table[IlluminationState]) -> None:
        super().__init__(table)
        self.hand = HandTurn(self, lambda: self.picture)

    @property
    def picture(self) -> IlluminationPicture:
        return IlluminationPicture(
            self.table.match, keeps_books=self.table.help.keeps_books, planned=self.hand.planned
        )

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.hand.placing,)

    def instruction(self) -> Text:
        return self.hand.instruction()

    def play_actions(self) -> list[Action]:
        return self.hand.actions()

    def merit(self, move: Move) -> float:
        return self.hand.merit(KellsEvaluator, move) if in_reach(self.game, self.hand.after(move)) else -1

    def warning(self, move: Move) -> Query | None:
        game = self.game
        if (loss := super().warning(move)) or not isinstance(move, Place | Discard):
            return loss
        if in_reach(game, self.hand.after(move)) or not in_reach(game, self.state):
            return None
        text = msg("No rolls could bring a win after it. Another move keeps a win in reach.")
        return Query(msg("That move dooms the knot"), text, msg("Think again"), msg("Play it anyway"))

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.table.shown_state
        left = self.game.discards_left(state)
        widgets.figure(ui, column, msg("Discards left"), left, theme.INK if left else theme.RED)
        widgets.figure(ui, column, msg("Dice in the knot"), len(state.page.board))
        board = state.page.board
        widgets.figure(ui, column, msg("Score so far"), design_score(board) if board else 0)
        self.hand.paint_books(ui, column)
        if not self.table.match.outcome:
            if self.table.help.advises:
                self._paint_reach(ui, column, in_reach(self.game, state))
            column.y += 6
            goal = msg(
                "Close every end, with at least {dice}. "
                "Keep the knot square: it scores its dice less its longest side.",
                dice=dice(self.game.dice_needed),
            )
            ui.paragraph(goal, column, theme.SMALL, theme.SOFT_INK)

    def _paint_reach(self, ui: Painter, column: Column, best: int) -> None:
        if best:
            self.hand.paint_best(ui, column, msg("In reach"), best)
        else:
            widgets.figure(ui, column, msg("In reach"), msg("no win"), theme.RED)


PARTS = SceneParts(IlluminationPicture, KellsPresenter)
