"""Grids of 4 by 4 as bits, for the models. A *plane* has a bit for each die that is open on one side."""

import numpy as np

from knotdice.bots.deep.model import Array
from knotdice.core.board import Board, Cell
from knotdice.core.faces import OPEN_BITS, SIDES, Side
from knotdice.engine.pushing import lane

SIZE = 4
ENTRIES = [(side, line) for side in SIDES for line in range(SIZE)]


def bit(cell: Cell) -> int:
    return 1 << cell[0] + SIZE * cell[1]


LANES = np.array([sum(map(bit, lane(SIZE, *entry))) for entry in ENTRIES], np.uint16)
FIRSTS, LASTS = (np.array([bit(lane(SIZE, *entry)[at]) for entry in ENTRIES], np.uint16) for at in (0, -1))
_LEFT, _RIGHT = (
    np.array([shifts.get(side, 0) for side, _ in ENTRIES], np.uint16)
    for shifts in ({Side.N: SIZE, Side.W: 1}, {Side.S: SIZE, Side.E: 1})
)
_NOT_FIRST_COLUMN, _NOT_LAST_COLUMN = 0xEEEE, 0x7777
OPENS = np.array([[pattern >> side & 1 for pattern in range(16)] for side in SIDES], np.uint16)  # By side.


def planes_of(board: Board) -> list[int]:
    patterns = [(bit(cell), OPEN_BITS[glyph]) for cell, glyph in board.glyphs.items()]
    planes = [0] * len(SIDES)
    for place, pattern in patterns:
        for side in range(len(SIDES)):
            planes[side] |= place * (pattern >> side & 1)
    return planes


def moved(bits: Array, side: int) -> Array:
    """One cell towards a side. What leaves the grid is lost."""
    if side == Side.N:
        return bits >> SIZE
    if side == Side.S:
        return bits << SIZE
    return bits << 1 & _NOT_FIRST_COLUMN if side == Side.E else bits >> 1 & _NOT_LAST_COLUMN


def facing(planes: Array) -> Array:
    """By side: the cells whose neighbour there is marked on the side that faces them."""
    return np.stack([moved(planes[side ^ 2], side ^ 2) for side in range(len(SIDES))])


def along(bits: Array, entry: Array) -> Array:
    """One cell along the lane of each entry."""
    shifted: Array = (bits & LANES[entry]) << _LEFT[entry] >> _RIGHT[entry] & LANES[entry]
    return shifted


def patterns_at(planes: Array, cells: Array) -> Array:
    return np.asarray(sum((planes[side] & cells != 0) << side for side in range(len(SIDES))))


def popcount(bits: Array) -> Array:
    return np.asarray(_COUNTS[bits])


_COUNTS = (
    np.unpackbits(np.arange(1 << 16, dtype=np.uint16).view(np.uint8))
    .reshape(-1, 16)
    .sum(axis=1, dtype=np.int8)
)
