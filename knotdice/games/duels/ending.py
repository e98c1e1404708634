"""What the ends of the duels share: either player may resign."""

from abc import ABC, abstractmethod

from knotdice.games.duels.rules import Concession, S
from knotdice.table.endings.ending import Ending, Tally


class DuelEnding(Ending[S], ABC):
    @abstractmethod
    def outplayed(self, seat: int) -> str:
        """What went wrong in a game that was played out."""

    @abstractmethod
    def winning_tally(self, seat: int) -> Tally | None:
        """For a game that was played out."""

    @property
    def was_played_out(self) -> bool:
        return not isinstance(self.outcome.reason, Concession)

    def tally(self, seat: int) -> Tally | None:
        return self.winning_tally(seat) if self.was_played_out else None

    def setback(self, seat: int) -> str:
        return self.outplayed(seat) if self.was_played_out else f"{self.name(seat)} resigned."
