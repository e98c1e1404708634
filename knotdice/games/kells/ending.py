"""The end of a game of Kells."""

from knotdice.core.board import Extent
from knotdice.core.messages import Text, msg, msg_n, sentences
from knotdice.core.nouns import dice
from knotdice.engine.moves import Place
from knotdice.games.illumination.rules import IlluminationState, PageRating
from knotdice.games.kells.rules import DISCARDS_ALLOWED, Kells, Reason
from knotdice.stage.layout import Layout, faded
from knotdice.table.endings.ending import Ending, ScoreLine
from knotdice.table.surface import FLAT
from knotdice.ui import theme


class KellsEnding(Ending[IlluminationState]):
    """The ending of Kells: the knot's score and rating, or why it failed."""

    @property
    def game(self) -> Kells:
        assert isinstance(self.match.game, Kells)
        return self.match.game

    def reasons(self, seat: int) -> list[ScoreLine]:
        board = self.state.page.board
        return [
            ScoreLine(msg("Dice in the knot"), len(board)),
            ScoreLine(msg("Its longest side"), -Extent.of(board).longest),
        ]

    def rating(self) -> PageRating | None:
        return self.game.rating(self.outcome.scores[0]) if self.outcome.winners else None

    def setback(self, seat: int) -> Text:
        board, needed = self.state.page.board, self.game.dice_needed
        if self.outcome.reason is Reason.CLOSED_TOO_SOON:
            short = dice(needed - len(board))
            return msg(
                "The knot closed {dice} too soon. Keep an end open until it has {needed}.",
                dice=short,
                needed=needed,
            )
        if self.outcome.reason is Reason.TOO_MANY_DISCARDS and self._last_discard_fitted:
            return msg(
                "Only {dice} may go in the box. Play a die that has a place, and keep an end-cap for the "
                "last end.",
                dice=dice(DISCARDS_ALLOWED),
            )
        if self.outcome.reason is Reason.TOO_MANY_DISCARDS:
            return msg(
                "Only {dice} may go in the box. Keep a few ends open, so that more faces have a place.",
                dice=dice(DISCARDS_ALLOWED),
            )
        fault = msg_n(
            "No dice were left for the {count} end marked in red.",
            "No dice were left for the {count} ends marked in red.",
            len(board.open_ends),
        )
        return sentences(fault, msg("Start closing sooner, and keep an end-cap in hand."))

    @property
    def _last_discard_fitted(self) -> bool:
        moves = self.game.moves(self.match.previous_state, self.match.log[-1].seat)
        return any(isinstance(move, Place) and move.die == self.state.box[-1].number for move in moves)

    def decorate(self, layout: Layout) -> None:
        state, reason = self.state, self.outcome.reason
        if reason is Reason.CLOSED_TOO_SOON:
            layout.lights = [each._replace(colour=faded(theme.BRIGHT_RED, 0.7)) for each in layout.lights]
        elif reason is Reason.TOO_MANY_DISCARDS:
            layout.change_dice({die.number for die in state.box}, tint=faded(theme.BRIGHT_RED, 0.5))
        crosses = {FLAT.bead(end): FLAT.cross(end) for end in state.page.board.open_ends}
        layout.marks = [mark for mark in layout.marks if mark not in crosses] + list(crosses.values())
