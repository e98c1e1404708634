"""Following strands over and under across a board, or round the outside of a solid."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol

from knotdice.core.board import Board, Cell
from knotdice.core.faces import OPEN_SIDES, Glyph, Side

if TYPE_CHECKING:  # A default for a type needs Python 3.13.
    from typing_extensions import TypeVar

    CellT = TypeVar("CellT", default=Cell)
else:
    from typing import TypeVar

    CellT = TypeVar("CellT")


class Tiling(Protocol[CellT]):
    """Faces that meet side to side. A `Board`'s cells are x and y, and a `Solid`'s are its outer faces."""

    @property
    def glyphs(self) -> Mapping[CellT, Glyph]: ...

    def across(self, cell: CellT, side: Side) -> tuple[CellT, Side]:
        """The cell beyond a side, which may be empty, and the side of it that a strand then heads for."""


@cache
def next_open(glyph: Glyph, side: Side, clockwise: bool = True) -> Side:
    sides = (side.turned(steps if clockwise else -steps) for steps in range(1, 5))
    return next(each for each in sides if each in OPEN_SIDES[glyph])


class Piece(NamedTuple, Generic[CellT]):
    """One piece of strand on one face, as it is travelled. Clockwise, it starts over and ends under."""

    cell: CellT
    entry: Side
    exit: Side
    clockwise: bool

    @property
    def over_side(self) -> Side:
        """The side at which this piece is the upper strand. With the cell, it names the piece."""
        return self.entry if self.clockwise else self.exit

    def reversed(self) -> "Piece[CellT]":
        return tuple.__new__(Piece, (self.cell, self.exit, self.entry, not self.clockwise))


class EndKind(Enum):
    """The way in which following a strand stops: where it began, at an empty cell, or at a closed side."""

    LOOP = auto()
    LEAVES = auto()
    BLOCKED = auto()


class End(NamedTuple, Generic[CellT]):
    """A place where a strand that is no loop stops."""

    cell: CellT
    side: Side
    over: bool
    ending: EndKind


class Strand(NamedTuple, Generic[CellT]):
    """A run of pieces in the order of travel: a loop, or one with two ends."""

    pieces: tuple[Piece[CellT], ...]
    ends: tuple[End[CellT], ...]

    @property
    def is_loop(self) -> bool:
        return not self.ends

    @property
    def cells(self) -> frozenset[CellT]:
        return frozenset(piece.cell for piece in self.pieces)


# By glyph, the side that a strand heads for, and its sense on the last die: how it crosses this die.
ONWARDS = {
    (glyph, entry.opposite, not clockwise): (entry, next_open(glyph, entry, clockwise), clockwise)
    for glyph, sides in OPEN_SIDES.items()
    for entry in sides
    for clockwise in (True, False)
}


def piece_from(tiling: Tiling[CellT], cell: CellT, entry: Side, clockwise: bool = True) -> Piece[CellT]:
    return Piece(cell, entry, next_open(tiling.glyphs[cell], entry, clockwise), clockwise)


def follow(tiling: Tiling[CellT], first: Piece[CellT]) -> tuple[list[Piece[CellT]], EndKind]:
    """The pieces from this one onwards, and how they end. The rules' inner loops call it."""
    glyphs, across, pieces = tiling.glyphs, tiling.across, [first]
    cell, _, side, clockwise = first
    while True:
        cell, heading = across(cell, side)
        if (glyph := glyphs.get(cell)) is None:
            return pieces, EndKind.LEAVES
        if (onwards := ONWARDS.get((glyph, heading, clockwise))) is None:
            return pieces, EndKind.BLOCKED
        entry, side, clockwise = onwards
        piece = tuple.__new__(Piece, (cell, entry, side, clockwise))  # In half the time of `Piece(...)`.
        if piece == first:
            return pieces, EndKind.LOOP
        pieces.append(piece)


def strand_through(tiling: Tiling[CellT], cell: CellT, over_side: Side) -> Strand[CellT]:
    """The whole strand that holds one piece. A loop starts at that piece."""
    piece = piece_from(tiling, cell, over_side)
    onwards, last_ending = follow(tiling, piece)
    if last_ending is EndKind.LOOP:
        return Strand(tuple(onwards), ())
    backwards, first_ending = follow(tiling, piece.reversed())
    ends = ((backwards[-1], first_ending), (onwards[-1], last_ending))
    return Strand(
        (*(each.reversed() for each in backwards[:0:-1]), *onwards),
        tuple(End(last.cell, last.exit, not last.clockwise, ending) for last, ending in ends),
    )


def strands_through(tiling: Tiling[CellT], cells: Iterable[CellT]) -> Iterator[Strand[CellT]]:
    """Each strand that crosses those cells, once, in the order in which it is first met."""
    seen: set[tuple[CellT, Side]] = set()
    for cell in cells:
        for side in sorted(OPEN_SIDES[tiling.glyphs[cell]]):
            if (cell, side) not in seen:
                strand = strand_through(tiling, cell, side)
                seen.update(
                    [(at, entry if clockwise else out) for at, entry, out, clockwise in strand.pieces]
                )
                yield strand


def strands(board: Board) -> Iterator[Strand]:
    return strands_through(board, sorted(board))


def loops(board: Board) -> list[Strand]:
    return [strand for strand in strands(board) if strand.is_loop]
