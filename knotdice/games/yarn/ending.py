"""The end of A Celtic Yarn."""

from knotdice.games.duels.ending import DuelEnding
from knotdice.games.yarn.rules import YarnState, winning_strand
from knotdice.table.endings.ending import ScoreLine, Tally


class YarnEnding(DuelEnding[YarnState]):
    has_scores = False

    def winning_tally(self, seat: int) -> Tally:
        strand = winning_strand(self.state.grid.board)
        assert strand is not None
        lines = [
            ScoreLine("Four dice or more"),
            ScoreLine("Out on two sides"),
            ScoreLine("On top at both ends"),
        ]
        return Tally(len(strand.cells), "dice in one strand", lines)

    def outplayed(self, seat: int) -> str:
        return (
            f"{self.name(seat)} left the lit strand one push from free. "
            "In play, point at a strand to see what it lacks."
        )
