"""What the ends of the duels share: either player may resign."""

from abc import ABC, abstractmethod

from knotdice.core.messages import Message, msg
from knotdice.games.duels.rules import Concession, S
from knotdice.table.endings.ending import Ending, Tally


class DuelEnding(Ending[S], ABC):
    """The ending of a duel, whether it was played out or conceded."""

    @abstractmethod
    def outplayed(self, seat: int) -> Message:
        """What went wrong in a game that was played out."""

    @abstractmethod
    def winning_tally(self, seat: int) -> Tally | None:
        """For a game that was played out."""

    @property
    def was_played_out(self) -> bool:
        return not isinstance(self.outcome.reason, Concession)

    def tally(self, seat: int) -> Tally | None:
        return self.winning_tally(seat) if self.was_played_out else None

    def setback(self, seat: int) -> Message:
        if self.was_played_out:
            return self.outplayed(seat)
        return msg("{name} resigned.", name=self.name(seat))
