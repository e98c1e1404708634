"""A cursor over a few cells, such as the entries of a push or the spaces that a token can reach."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from knotdice.core.board import Cell
from knotdice.core.messages import Text
from knotdice.table.tool_table import ToolTable
from knotdice.ui.controls import Action, aim_keys, neighbour

T = TypeVar("T")


class Targets(Generic[T]):
    """A cursor over some cells, each of which stands for a choice."""

    def __init__(
        self, table: ToolTable[Any], choices: Mapping[Cell, T], on_arrive: Callable[[], None] = lambda: None
    ) -> None:
        """`on_arrive` is called each time that the cursor comes to a cell."""
        self.choices = choices
        self.cell: Cell | None = None
        self._table, self._on_arrive = table, on_arrive

    def __bool__(self) -> bool:
        return bool(self.choices)

    @property
    def chosen(self) -> T | None:
        return None if self.cell is None else self.choices[self.cell]

    def point(self, cell: Cell | None) -> None:
        last, self.cell = self.cell, cell if cell in self.choices else None
        if self.cell not in (last, None):
            self._on_arrive()

    def actions(self, aim_label: Text, take_label: Text, take: Callable[[T], object]) -> list[Action]:
        """The labels are those of the arrows and of Enter."""

        def confirm() -> None:
            if self.cell is None:
                self._step("left")
            else:
                take(self.choices[self.cell])

        return [
            Action("confirm", ("enter",), take_label, confirm, in_bar=self.cell is not None, primary=True),
            Action("aim", ("arrows",), aim_label, listed=False),
            *aim_keys(self._step),
        ]

    def _step(self, key: str) -> None:
        self._table.refusal = None
        self.point(
            neighbour({cell: self._table.world.as_seen(cell) for cell in self.choices}, self.cell, key)
        )
