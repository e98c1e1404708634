"""The end of a game of Osbox."""

from itertools import pairwise

from knotdice.core.words import counted
from knotdice.games.duels.ending import DuelEnding
from knotdice.games.osbox.rules import OsboxState
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import Mood, ScoreLine, Tally, lit_knotwork


class OsboxEnding(DuelEnding[OsboxState]):
    def winning_tally(self, seat: int) -> Tally:
        score = self.outcome.scores[seat]
        lines = [ScoreLine(f"Knot {number}", points) for number, points in enumerate(self._knots(seat), 1)]
        return Tally(score, self.unit(score), lines)

    def outplayed(self, seat: int) -> str:
        own, rival = (len(self._knots(each)) for each in (seat, self.winner))
        gap = self.amount(self.outcome.scores[self.winner] - self.outcome.scores[seat])
        last = "filled the grid" if self.match.log[-1].seat == seat else "let the grid fill"
        return (
            f"{self.name(seat)} closed {counted(own, 'knot')} against {rival}, and {last} while {gap} behind."
        )

    def decorate(self, layout: Layout) -> None:
        """The knots that scored have left the grid, so the winner's colour takes all that remains."""
        grid = self.state.grid
        if self.mood is Mood.WIN:
            layout.lights += lit_knotwork(grid.board, grid.numbers, grid.board, self.glow(self.winner))

    def _knots(self, seat: int) -> list[int]:
        scores = [0, *(event.state.scores[seat] for event in self.match.log)]
        return [after - before for before, after in pairwise(scores) if after > before]
