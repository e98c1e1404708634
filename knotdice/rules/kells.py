"""Kells: close one knot together, and waste no more than two dice."""

from knotdice.core.board import Extent
from knotdice.core.words import counted, dice
from knotdice.rules.game import TWO_SETS, GameInfo, Outcome
from knotdice.rules.illumination import OPTIONS, Desk, Illumination
from knotdice.rules.placement import DESIGN

DISCARDS_ALLOWED = 2
_RATINGS = (
    (13, "Ar feabhas", "excellent"),
    (12, "Go maith", "good"),
    (11, "Cothram", "fair"),
    (0, "Níos mó obair ag teastáil", "needs work"),
)


class Kells(Illumination):
    info = GameInfo("kells", "Kells", (1, 2, 3, 4), OPTIONS, two_sets_from=4, cooperative=True)
    rule = DESIGN

    @property
    def dice_needed(self) -> int:
        return self.dice_count - DISCARDS_ALLOWED

    def rating(self, score: int) -> tuple[str, str] | None:
        """The Irish rating and its meaning. There is none for two sets."""
        if TWO_SETS.name in self.options:
            return None
        return next((irish, english) for least, irish, english in _RATINGS if score >= least)

    def outcome(self, state: Desk) -> Outcome | None:
        board = state.page.board
        # Every die joins the one design, so it is complete when no end is open.
        if board and not board.open_ends:
            if len(board) < self.dice_needed:
                return self._lost(
                    f"The knot closed with {dice(len(board))}, and it needs {self.dice_needed}."
                )
            reason = (
                f"The knot is complete: {dice(len(board))}, less {Extent.of(board).longest} for its length."
            )
            return Outcome((board.score,) * self.players, tuple(range(self.players)), reason)
        if len(state.box) > DISCARDS_ALLOWED:
            return self._lost("Three dice were discarded.")
        if not state.unplayed:
            return self._lost(f"The dice ran out with {counted(len(board.open_ends), 'end')} still open.")
        return None

    def _lost(self, reason: str) -> Outcome:
        return Outcome((0,) * self.players, (), reason)
