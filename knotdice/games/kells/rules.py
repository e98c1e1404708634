"""Kells: close one knot together, and waste no more than two dice."""

from enum import Enum, auto

from knotdice.core.board import Extent
from knotdice.core.messages import Message, msg, msg_n
from knotdice.core.nouns import dice
from knotdice.engine.game import GameInfo, Outcome
from knotdice.engine.placement import DESIGN
from knotdice.games.illumination.rules import OPTIONS, Illumination, IlluminationState

DISCARDS_ALLOWED = 2


class Reason(Enum):
    """A way for the game to end."""

    KNOT_COMPLETE = auto()
    CLOSED_TOO_SOON = auto()
    TOO_MANY_DISCARDS = auto()
    OUT_OF_DICE = auto()


class Kells(Illumination):
    """The rules of Kells."""

    info = GameInfo("kells", "Kells", (1, 2, 3, 4), OPTIONS, two_sets_from=4, cooperative=True)
    rule = DESIGN

    @property
    def dice_needed(self) -> int:
        return self.dice_count - DISCARDS_ALLOWED

    def discards_left(self, state: IlluminationState) -> int:
        """Dice that are unplayed when the knot closes are wasted too."""
        wasted = len(state.box) + (state.unplayed if state.page.board.is_complete else 0)
        return max(0, DISCARDS_ALLOWED - wasted)

    def outcome(self, state: IlluminationState) -> Outcome | None:
        board = state.page.board
        # Every die joins the one design, so it is complete when no end is open.
        if board and not board.open_ends:
            if len(board) < self.dice_needed:
                return self._lost(Reason.CLOSED_TOO_SOON)
            return Outcome((board.score,) * self.players, tuple(range(self.players)), Reason.KNOT_COMPLETE)
        if len(state.box) > DISCARDS_ALLOWED:
            return self._lost(Reason.TOO_MANY_DISCARDS)
        return None if state.unplayed else self._lost(Reason.OUT_OF_DICE)

    def explain(self, state: IlluminationState, outcome: Outcome) -> Message:
        board = state.page.board
        if outcome.reason is Reason.KNOT_COMPLETE:
            return msg(
                "The knot is complete: {dice}, less {length} for its length.",
                dice=dice(len(board)),
                length=Extent.of(board).longest,
            )
        if outcome.reason is Reason.CLOSED_TOO_SOON:
            return msg(
                "The knot closed with {dice}, and it needs {needed}.",
                dice=dice(len(board)),
                needed=self.dice_needed,
            )
        if outcome.reason is Reason.TOO_MANY_DISCARDS:
            return msg("Three dice were discarded.")
        return msg_n(
            "The dice ran out with {count} end still open.",
            "The dice ran out with {count} ends still open.",
            len(board.open_ends),
        )

    def _lost(self, reason: Reason) -> Outcome:
        return Outcome((0,) * self.players, (), reason)
