"""Frames and borders of any size. Each is one complete design, and the same at both ends."""

from collections.abc import Callable, Collection
from enum import StrEnum
from itertools import product

from knotdice.core.board import Board, Cell, around
from knotdice.core.faces import SIDES, Face, Side
from knotdice.workbench.shaping import glyph_with

_PERIOD = 3


class FrameWeave(StrEnum):
    """The pattern of a frame."""

    CORD = "cord"
    CORNERS = "corners"
    PLAIT = "plait"
    LINKS = "links"

    @property
    def least(self) -> int:
        """The shortest side that leaves an opening."""
        return 3 if self is FrameWeave.CORD else 5


class BorderWeave(StrEnum):
    """The pattern of a border."""

    PLAIT = "plait"
    KNOTS = "knots"
    WAVES = "waves"


def frame(width: int, height: int, weave: FrameWeave, corner: Face) -> Board:
    def depths(cell: Cell) -> tuple[int, int]:
        return (min(cell[0], width - 1 - cell[0]), min(cell[1], height - 1 - cell[1]))

    def is_in_it(cell: Cell) -> bool:
        if weave in (FrameWeave.PLAIT, FrameWeave.LINKS):
            return min(depths(cell)) < 2
        return min(depths(cell)) == 0 or (weave is FrameWeave.CORNERS and depths(cell) == (1, 1))

    def is_cut(one: Cell, other: Cell) -> bool:
        """Links are made by breaks in the outer edge."""
        axis = int(one[0] == other[0])
        from_the_end = _from_the_end(max(one[axis], other[axis]), (width, height)[axis])
        return weave is FrameWeave.LINKS and not depths(one)[1 - axis] and from_the_end % _PERIOD == 2

    return _woven(set(filter(is_in_it, product(range(width), range(height)))), is_cut, corner)


def border(length: int, height: int, weave: BorderWeave, corner: Face) -> Board:
    """It is two dice high at least."""

    def is_cut(one: Cell, other: Cell) -> bool:
        if one[0] == other[0] or weave is BorderWeave.PLAIT:
            return False
        from_the_end, row = _from_the_end(max(one[0], other[0]), length), one[1]
        if weave is BorderWeave.WAVES:
            return from_the_end % 2 == 0 and row == (0 if from_the_end % 4 else height - 1)
        return from_the_end % _PERIOD == 0 and (row == 0 or row == height - 1 > 1)

    return _woven(set(product(range(length), range(height))), is_cut, corner)


def _from_the_end(seam: int, length: int) -> int:
    return min(seam, length - seam)


def _woven(cells: Collection[Cell], is_cut: Callable[[Cell, Cell], bool], corner: Face) -> Board:
    def sides(cell: Cell) -> list[Side]:
        return [
            side
            for side, near in zip(SIDES, around(cell), strict=True)
            if near in cells and not is_cut(cell, near)
        ]

    return Board((cell, glyph_with(sides(cell), corner)) for cell in sorted(cells))
