"""The line of play that a hint or a review speaks of."""

from collections.abc import Callable
from typing import Any

from knotdice.core.messages import msg
from knotdice.engine.sketch import Line, Sketch
from knotdice.table import slots
from knotdice.table.host_table import HostTable
from knotdice.table.sketch.host import SketchHost
from knotdice.ui.controls import Action


class AdvisedLine:
    """A host's line on show, as ghosts for the table and as a sketch that plays itself."""

    def __init__(
        self, table: HostTable[Any], line: Callable[[], Line], keep: Callable[[Line], None] | None = None
    ) -> None:
        """`line` gives the one that is spoken of just now, from the table as it stands."""
        self._table, self._line, self._keep = table, line, keep
        self._sketched: tuple[Line, object, Sketch[Any]] | None = None

    @property
    def ahead(self) -> Sketch[Any] | None:
        table, line = self._table, self._line()
        if not line or table.awaits_stage:
            return None
        if not self._sketched or self._sketched[0] != line or self._sketched[1] is not table.state:
            self._sketched = (line, table.state, Sketch.of(table.match, line))
        return self._sketched[2]

    def actions(self) -> list[Action]:
        label = msg("Play it through")
        return [Action("play through", (slots.SKETCH.key,), label, self._play, False)] if self.ahead else []

    def _play(self) -> None:
        table = self._table
        SketchHost(table, Sketch(table.match, table.seat), self._keep, self._line()).begin()
