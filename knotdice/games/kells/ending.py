"""The end of a game of Kells."""

from knotdice.core.board import Extent
from knotdice.core.words import counted, dice
from knotdice.games.illumination.rules import IlluminationState
from knotdice.games.kells.rules import DISCARDS_ALLOWED, Kells, Reason
from knotdice.stage.layout import Layout, faded
from knotdice.table.endings.ending import Ending, ScoreLine
from knotdice.table.surface import FLAT
from knotdice.ui import theme


class KellsEnding(Ending[IlluminationState]):
    @property
    def game(self) -> Kells:
        assert isinstance(self.match.game, Kells)
        return self.match.game

    def reasons(self, seat: int) -> list[ScoreLine]:
        board = self.state.page.board
        return [
            ScoreLine("Dice in the knot", len(board)),
            ScoreLine("Its longest side", -Extent.of(board).longest),
        ]

    def rating(self) -> tuple[str, str] | None:
        return self.game.rating(self.outcome.scores[0]) if self.outcome.winners else None

    def setback(self, seat: int) -> str:
        board, needed = self.state.page.board, self.game.dice_needed
        if self.outcome.reason is Reason.CLOSED_TOO_SOON:
            short = dice(needed - len(board))
            return f"The knot closed {short} too soon. Keep an end open until it has {needed}."
        if self.outcome.reason is Reason.TOO_MANY_DISCARDS:
            return (
                f"Only {dice(DISCARDS_ALLOWED)} may go in the box. "
                "Keep a few ends open, so that more faces have a place."
            )
        return (
            f"No dice were left for the {counted(len(board.open_ends), 'end')} marked in red. "
            "Start closing sooner, and keep an end-cap in hand."
        )

    def decorate(self, layout: Layout) -> None:
        state, reason = self.state, self.outcome.reason
        if reason is Reason.CLOSED_TOO_SOON:
            layout.lights = [each._replace(colour=faded(theme.BRIGHT_RED, 0.7)) for each in layout.lights]
        elif reason is Reason.TOO_MANY_DISCARDS:
            layout.change_dice({die.number for die in state.box}, tint=faded(theme.BRIGHT_RED, 0.5))
        else:
            crosses = {FLAT.bead(end): FLAT.cross(end) for end in state.page.board.open_ends}
            layout.marks = [mark for mark in layout.marks if mark not in crosses] + list(crosses.values())
