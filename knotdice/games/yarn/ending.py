"""The end of A Celtic Yarn."""

from knotdice.core.messages import Message, msg, msg_n
from knotdice.games.duels.ending import DuelEnding
from knotdice.games.yarn.rules import YarnState, winning_strand
from knotdice.table.endings.ending import ScoreLine, Tally
from knotdice.ui.bindings.in_force import for_the_device


class YarnEnding(DuelEnding[YarnState]):
    """The ending of A Celtic Yarn, which counts the dice of the winning strand."""

    has_scores = False

    def winning_tally(self, seat: int) -> Tally:
        strand = winning_strand(self.state.grid.board)
        assert strand is not None
        lines = [
            ScoreLine(msg("Four dice or more")),
            ScoreLine(msg("Out on two sides")),
            ScoreLine(msg("On top at both ends")),
        ]
        length = len(strand.cells)
        # For translators: it stands under a large number.
        return Tally(length, msg_n("die in one strand", "dice in one strand", length), lines)

    def outplayed(self, seat: int) -> Message:
        return for_the_device(
            msg(
                "{name} left the lit strand one push from free. In play, point at a strand to see "
                "what it lacks.",
                name=self.name(seat),
            ),
            msg(
                "{name} left the lit strand one push from free. In play, tap a strand to see what it lacks.",
                name=self.name(seat),
            ),
            pad=msg("{name} left the lit strand one push from free.", name=self.name(seat)),
        )
