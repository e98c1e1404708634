"""Following one strand through some dice, by pointing at it or by stepping through them."""

from collections.abc import Callable, Sequence
from typing import Any

from knotdice.core.messages import Text, msg_n
from knotdice.core.strands import Strand
from knotdice.engine.pieces import Page
from knotdice.engine.pushing import Grid
from knotdice.stage.layout import Colour, Layout
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import Tool

_TRACE: Colour = (1.0, 0.98, 0.85, 0.92)


class Tracing(Tool):
    """The tool that lights one strand. As the box, the players follow strands by eye."""

    def __init__(
        self, table: ToolTable[Any], grid: Callable[[], Grid | Page], is_hidden: Callable[[], bool]
    ) -> None:
        """It is hidden while a preview shows the dice where they are not."""
        super().__init__(table)
        self.traced: Strand | None = None
        self._grid, self._is_hidden = grid, is_hidden
        self._is_pointed_at = False

    def reset(self) -> None:
        self.traced = None

    def step_through(self, strands: Sequence[Strand]) -> None:
        """Each in turn, and then none."""
        following = strands.index(self.traced) + 1 if self.traced in strands else 0
        self.traced = strands[following] if following < len(strands) else None
        self._is_pointed_at = False

    @property
    def description(self) -> Text:
        if self.traced is None:
            return ""
        count = len(self.traced.cells)
        if self.traced.is_loop:
            return msg_n(
                "This is a closed loop over {count} die.", "This is a closed loop over {count} dice.", count
            )
        return msg_n(
            "This is an open strand over {count} die.", "This is an open strand over {count} dice.", count
        )

    def decorate(self, layout: Layout) -> None:
        if self.traced and not self._is_hidden():
            layout.lights += FLAT.lights(self._grid().numbers, self.traced.pieces, _TRACE)

    def on_point(self, ray: Ray) -> None:
        self.traced = FLAT.strand_under(self._grid().board, ray) if self.table.help.keeps_books else None
        self._is_pointed_at = True

    def on_point_away(self) -> None:
        if self._is_pointed_at:
            self.traced = None
