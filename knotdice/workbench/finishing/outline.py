"""The cells that a layer needs in order to close: its own, those that locked dice lead to, and bridges."""

from collections.abc import Callable, Collection, Iterator, Mapping

from knotdice.core.board import Cell, Extent, around, beside
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph
from knotdice.core.messages import msg
from knotdice.jobs.stopping import StopCounter

_MOST_CELLS_SEARCHED, _CELLS_BETWEEN_STOPS = 20_000, 100
_TOO_FAR = msg("The dice are too far apart to join. Move them closer.")


class Outline:
    """The planner of which cells a layer is to have, round its locked dice."""

    def __init__(self, locked: Mapping[Cell, Glyph], may_add: Callable[[Cell], bool]) -> None:
        self._locked, self._may_add = locked, may_add

    def least(self, cells: Collection[Cell], most: int) -> set[Cell]:
        """It can always be closed, in some number of loops. Past `most` cells, no more bridges are built."""
        outline = set(cells)
        for cell, glyph in self._locked.items():
            for side in OPEN_SIDES[glyph]:
                near = beside(cell, side)
                if near in self._locked and side.opposite not in OPEN_SIDES[self._locked[near]]:
                    raise KnotDiceError(msg("There is no way: two locked dice clash with each other."))
                if near not in cells and not self._may_add(near):
                    raise KnotDiceError(msg("There is no way: a locked die is open where no die can stand."))
                outline.add(near)
        if len(outline) == 1:
            north, *others = around(min(outline))
            outline.update([near for near in (*others, north) if self._may_add(near)][:1])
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
        """By breadth-first search, the fewest new cells that link its first part to another, if any."""
        part = [min(outline)]
        came_from: dict[Cell, Cell | None] = {part[0]: None}
        stop = StopCounter(_CELLS_BETWEEN_STOPS)
        for cell in part:
            found = [near for near in self.ways_from(cell) if near in outline and near not in came_from]
            came_from.update(dict.fromkeys(found))
            part += found
        if len(part) == len(outline):
            return []
        left, top, right, bottom = Extent.of(outline)
        for cell in part:
            stop.add(1)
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
        raise KnotDiceError(msg("There is no way: some of the dice cannot be joined to the rest."))
