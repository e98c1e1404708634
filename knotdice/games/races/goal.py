"""What a racer's knot has to be. The two variants ask for more than a closed one."""

from collections.abc import Collection
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from knotdice.core.board import Board, Cell, Extent, around
from knotdice.core.strands import loops
from knotdice.engine.chance import seeded

_LEAST_WIDTH, _MOST_ROWS = 4, 4  # Mats are wide.


class CallFault(Enum):
    """What made a call false."""

    CLASH = auto()
    OPEN_END = auto()
    SEVERAL_KNOTS = auto()
    OFF_THE_OUTLINE = auto()
    SEVERAL_LOOPS = auto()


class Goal(NamedTuple):
    """What is asked of a knot, besides being one complete design."""

    outline: frozenset[Cell] = frozenset()  # The cells that it must fill, if any.
    one_loop: bool = False

    def fault(self, board: Board) -> CallFault | None:
        if board.clashes:
            return CallFault.CLASH
        if board.open_ends:
            return CallFault.OPEN_END
        if len(board.designs) != 1:
            return CallFault.SEVERAL_KNOTS
        if self.outline and self.outline != board.keys():
            return CallFault.OFF_THE_OUTLINE
        return CallFault.SEVERAL_LOOPS if self.one_loop and len(loops(board)) > 1 else None


ANY_KNOT = Goal()


@lru_cache(maxsize=64)
def outline_of(dice: int, seed: int, home: Extent) -> frozenset[Cell]:
    """Cells that hang together, in the middle of `home`. Records hold only the seed, so it never changes.

    Each such outline can be filled, and as one loop too: by any tree of joins through it.
    """
    draw, cells = seeded(f"outline {seed}"), [(0, 0)]
    width, height = max(_LEAST_WIDTH, home.width - 2), min(_MOST_ROWS, home.height - 1)
    while len(cells) < dice:
        # A cell is listed once for each neighbour, which keeps the outline from straggling.
        grown = (
            (near, Extent.of([*cells, near])) for cell in cells for near in around(cell) if near not in cells
        )
        choices = [near for near, extent in grown if extent.width <= width and extent.height <= height]
        cells.append(choices[draw(len(cells), len(choices))])
    extent = Extent.of(cells)
    east = home.left + (home.width - extent.width) // 2 - extent.left
    south = home.top + (home.height - extent.height) // 2 - extent.top
    return frozenset((x + east, y + south) for x, y in cells)


def shape_of(outline: Collection[Cell]) -> frozenset[frozenset[Cell]]:
    """The same for outlines that differ only by a turn or by where they lie."""
    turns = set()
    for _ in range(4):
        outline = [(-y, x) for x, y in outline]
        left, top = min((x for x, _ in outline), default=0), min((y for _, y in outline), default=0)
        turns.add(frozenset((x - left, y - top) for x, y in outline))
    return frozenset(turns)
