from functools import cached_property

from knotdice.core.build import Position
from knotdice.puzzles.play.presenter import PuzzlePresenter
from knotdice.table.surface import FLAT
from knotdice.table.tools.tool import Tool
from tests.puzzles.swap.rules import Swap


class SwapTool(Tool):
    first = None

    def reset(self):
        self.first = None

    def on_click(self, ray, button):
        at = Position(*FLAT.cell_under(ray))
        if self.first:
            self.table.attempt(Swap(self.first, at))
        else:
            self.first = at
        return True


class SwapPresenter(PuzzlePresenter):
    slots = ()

    @cached_property
    def tool(self):
        return SwapTool(self.table)
