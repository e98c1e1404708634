"""Following strands over and under through a board."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from knotdice.core.board import STEPS, Board, Cell
from knotdice.core.faces import OPEN_SIDES, Glyph, Side


@cache
def next_open(glyph: Glyph, side: Side, clockwise: bool = True) -> Side:
    sides = (side.turned(steps if clockwise else -steps) for steps in range(1, 5))
    return next(each for each in sides if each in OPEN_SIDES[glyph])


class Piece(NamedTuple):
    """One piece of strand on one die, as it is travelled. Clockwise, it starts over and ends under."""

    cell: Cell
    entry: Side
    exit: Side
    clockwise: bool

    @property
    def over_side(self) -> Side:
        """The side at which this piece is the upper strand. With the cell, it names the piece."""
        return self.entry if self.clockwise else self.exit

    def reversed(self) -> "Piece":
        return Piece(self.cell, self.exit, self.entry, not self.clockwise)


class EndKind(Enum):
    LOOP = auto()
    LEAVES = auto()
    BLOCKED = auto()


class End(NamedTuple):
    """Where a strand that is no loop stops."""

    cell: Cell
    side: Side
    over: bool
    ending: EndKind


class Strand(NamedTuple):
    pieces: tuple[Piece, ...]
    ends: tuple[End, ...]

    @property
    def is_loop(self) -> bool:
        return not self.ends

    @property
    def cells(self) -> frozenset[Cell]:
        return frozenset(piece.cell for piece in self.pieces)


# By glyph, the side that a strand left the last die through, and its sense there: how it crosses this die.
ONWARDS = {
    (glyph, entry.opposite, not clockwise): (entry, next_open(glyph, entry, clockwise), clockwise)
    for glyph, sides in OPEN_SIDES.items()
    for entry in sides
    for clockwise in (True, False)
}


def piece_from(board: Board, cell: Cell, entry: Side, clockwise: bool = True) -> Piece:
    return Piece(cell, entry, next_open(board[cell], entry, clockwise), clockwise)


def follow(board: Board, first: Piece) -> tuple[list[Piece], EndKind]:
    """The pieces from this one onwards, and how they end."""
    glyphs, pieces = board.glyphs, [first]
    cell, _, side, clockwise = first
    while True:
        east, south = STEPS[side]
        cell = (cell[0] + east, cell[1] + south)
        if cell not in glyphs:
            return pieces, EndKind.LEAVES
        onwards = ONWARDS.get((glyphs[cell], side, clockwise))
        if onwards is None:
            return pieces, EndKind.BLOCKED
        entry, side, clockwise = onwards
        piece = Piece(cell, entry, side, clockwise)
        if piece == first:
            return pieces, EndKind.LOOP
        pieces.append(piece)


def strand_through(board: Board, cell: Cell, over_side: Side) -> Strand:
    """The whole strand that holds one piece."""
    piece = piece_from(board, cell, over_side)
    onwards, last_ending = follow(board, piece)
    if last_ending is EndKind.LOOP:
        return Strand(tuple(onwards), ())
    backwards, first_ending = follow(board, piece.reversed())
    ends = ((backwards[-1], first_ending), (onwards[-1], last_ending))
    return Strand(
        (*(each.reversed() for each in backwards[:0:-1]), *onwards),
        tuple(End(last.cell, last.exit, not last.clockwise, ending) for last, ending in ends),
    )


def strands(board: Board) -> Iterator[Strand]:
    seen: set[tuple[Cell, Side]] = set()
    for cell in sorted(board):
        for side in sorted(OPEN_SIDES[board[cell]]):
            if (cell, side) not in seen:
                strand = strand_through(board, cell, side)
                seen.update((piece.cell, piece.over_side) for piece in strand.pieces)
                yield strand


def loops(board: Board) -> list[Strand]:
    return [strand for strand in strands(board) if strand.is_loop]
