"""The cells that a layer needs in order to close: its own, those that locked dice lead to, and bridges."""

from collections.abc import Callable, Collection, Iterator, Mapping

from knotdice.core.board import Cell, Extent, around, beside
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph

_MOST_CELLS_SEARCHED = 20_000
_TOO_FAR = "The dice are too far apart to join. Move them closer."


class Outline:
    def __init__(self, locked: Mapping[Cell, Glyph], may_add: Callable[[Cell], bool]) -> None:
        self._locked, self._may_add = locked, may_add

    def least(self, cells: Collection[Cell], most: int) -> set[Cell]:
        """It can always be closed, in some number of loops. Past `most` cells, no more bridges are built."""
        outline = set(cells)
        for cell, glyph in self._locked.items():
            for side in OPEN_SIDES[glyph]:
                near = beside(cell, side)
                if near in self._locked and side.opposite not in OPEN_SIDES[self._locked[near]]:
                    raise KnotDiceError("There is no way: two locked dice clash with each other.")
                if near not in cells and not self._may_add(near):
                    raise KnotDiceError("There is no way: a locked die is open where no die can stand.")
                outline.add(near)
        if len(outline) == 1:
            outline.update(
                [near for near in around(min(outline))[1:] + around(min(outline))[:1] if self._may_add(near)][
                    :1
                ]
            )
        while bridge := self._bridge(outline):
            if len(outline) > most:
                raise KnotDiceError(_TOO_FAR)
            outline.update(bridge)
        return outline

    def wider(self, outline: Collection[Cell]) -> set[Cell]:
        """With another die wherever one could join it."""
        return {*outline, *(near for cell in outline for near in self.ways_from(cell) if self._may_add(near))}

    def ways_from(self, cell: Cell) -> Iterator[Cell]:
        for side, near in zip(SIDES, around(cell), strict=True):
            ends = ((cell, side), (near, side.opposite))
            if all(own not in self._locked or way in OPEN_SIDES[self._locked[own]] for own, way in ends):
                yield near

    def _bridge(self, outline: Collection[Cell]) -> list[Cell]:
        """The fewest new cells that link the first part of the outline to another. None if it is all one."""
        part = [min(outline)]
        came_from: dict[Cell, Cell | None] = {part[0]: None}
        for cell in part:
            found = [near for near in self.ways_from(cell) if near in outline and near not in came_from]
            came_from.update(dict.fromkeys(found))
            part += found
        if len(part) == len(outline):
            return []
        left, top, right, bottom = Extent.of(outline)
        for cell in part:
            for near in self.ways_from(cell):
                if near in came_from or not (
                    left - 1 <= near[0] <= right + 1 and top - 1 <= near[1] <= bottom + 1
                ):
                    continue
                if near in outline:
                    bridge = [cell]
                    while before := came_from[bridge[-1]]:
                        bridge.append(before)
                    return bridge
                if self._may_add(near):
                    came_from[near] = cell
                    part.append(near)
            if len(part) > _MOST_CELLS_SEARCHED:
                raise KnotDiceError(_TOO_FAR)
        raise KnotDiceError("There is no way: some of the dice cannot be joined to the rest.")
