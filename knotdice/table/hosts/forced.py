"""The moves that make themselves, since a person has nothing to decide."""

from typing import Any

from knotdice.engine.moves import Move
from knotdice.table.presenter import Presenter
from knotdice.table.table import Table

_SECONDS = 0.6


class ForcedMoves:
    """The timer that makes a person's forced move, after a pause in which it can be seen coming."""

    def __init__(self, table: Table[Any], presenter: Presenter[Any]) -> None:
        self._table, self._presenter, self._timer = table, presenter, table.clock.timer()

    @property
    def due(self) -> tuple[int, Move] | None:
        """The next one, with its seat."""
        table = self._table
        for seat in () if table.match.outcome else filter(table.host.takes_input, self._presenter.movers):
            if move := self._presenter.forced_move(table.state, seat):
                return seat, move
        return None

    def start(self) -> None:
        """May assume that the table is still."""
        if due := self.due:
            pause = _SECONDS * 100 / self._table.shell.settings.animation_speed
            self._timer.start(pause + self._presenter.reading_time(due[1]), self._make)

    def look_again(self) -> None:
        """For when a dialog closes, since the clock stops under it. It may have changed what is forced."""
        if not self._table.awaits_stage:
            self._timer.start(0, self.start)

    def cancel(self) -> None:
        self._timer.cancel()

    def _make(self) -> None:
        table, presenter = self._table, self._presenter
        if presenter.is_busy or presenter.moves.pointed is not None:
            self.start()  # The players are looking at something else.
        elif (due := self.due) and not table.host.objection(due[1]):
            table.play(*due)
