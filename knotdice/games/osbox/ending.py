"""The end of a game of Osbox."""

from itertools import pairwise

from knotdice.core.messages import Message, msg, msg_n
from knotdice.games.duels.ending import DuelEnding
from knotdice.games.osbox.rules import OsboxState
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import Mood, ScoreLine, Tally, lit_knotwork


class OsboxEnding(DuelEnding[OsboxState]):
    """The ending of Osbox, which counts each knot."""

    def winning_tally(self, seat: int) -> Tally:
        score = self.outcome.scores[seat]
        lines = [
            ScoreLine(msg("Knot {number}", number=number), worth)
            for number, worth in enumerate(self._knots(seat), 1)
        ]
        return Tally(score, self.unit(score), lines)

    def outplayed(self, seat: int) -> Message:
        own, rival = (len(self._knots(each)) for each in (seat, self.winner))
        gap = self.amount(self.outcome.scores[self.winner] - self.outcome.scores[seat])
        if self.match.log[-1].seat == seat:
            return msg_n(
                "{name} closed {count} knot against {rival}, and filled the grid while {gap} behind.",
                "{name} closed {count} knots against {rival}, and filled the grid while {gap} behind.",
                own,
                name=self.name(seat),
                rival=rival,
                gap=gap,
            )
        return msg_n(
            "{name} closed {count} knot against {rival}, and let the grid fill while {gap} behind.",
            "{name} closed {count} knots against {rival}, and let the grid fill while {gap} behind.",
            own,
            name=self.name(seat),
            rival=rival,
            gap=gap,
        )

    def decorate(self, layout: Layout) -> None:
        """The knots that scored have left the grid, so the winner's colour takes all that remains."""
        grid = self.state.grid
        if self.mood is Mood.WIN:
            layout.lights += lit_knotwork(grid.board, grid.numbers, grid.board, self.glow(self.winner))

    def _knots(self, seat: int) -> list[int]:
        scores = [0, *(event.state.scores[seat] for event in self.match.log)]
        return [after - before for before, after in pairwise(scores) if after > before]
