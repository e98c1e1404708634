"""A square of dice, and pushing one into it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from knotdice.core.board import Board, Cell, beside
from knotdice.core.cube import ORIENTATIONS, Die, shown
from knotdice.core.faces import Glyph, Side
from knotdice.engine.moves import Move

ACROSS, DOWN = (Side.W, Side.E), (Side.N, Side.S)
_TOPS = tuple(map(shown, ORIENTATIONS))


@dataclass(frozen=True, slots=True)
class Push(Move):
    """A move that slides a die in from one side, along a row or column."""

    verb = "push"
    side: Side
    line: int
    glyph: Glyph


@cache
def lane(size: int, side: Side, line: int) -> tuple[Cell, ...]:
    """The cells that a push runs along, from where it enters."""
    entry = {Side.N: (line, 0), Side.E: (size - 1, line), Side.S: (line, size - 1), Side.W: (0, line)}[side]
    return tuple(beside(entry, side.opposite, steps) for steps in range(size))


@cache
def _cells(size: int) -> tuple[Cell, ...]:
    return tuple((x, y) for y in range(size) for x in range(size))


@dataclass(frozen=True)
class Grid:
    """A square of spaces, each with a die or none."""

    size: int
    slots: tuple[Die | None, ...]  # Row by row.

    @classmethod
    def empty(cls, size: int) -> "Grid":
        return cls(size, (None,) * size**2)

    @cached_property
    def placed(self) -> dict[Cell, Die]:
        return {cell: die for cell, die in zip(_cells(self.size), self.slots, strict=True) if die}

    @cached_property
    def board(self) -> Board:
        slots = zip(_cells(self.size), self.slots, strict=True)
        return Board({cell: _TOPS[die.orientation] for cell, die in slots if die})

    @property
    def numbers(self) -> dict[Cell, int]:
        return {cell: die.number for cell, die in self.placed.items()}

    @property
    def cells(self) -> list[Cell]:
        return list(_cells(self.size))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.size and 0 <= cell[1] < self.size

    def changed(self, changes: Iterable[tuple[Cell, Die | None]]) -> "Grid":
        slots = list(self.slots)
        for (x, y), die in changes:
            slots[y * self.size + x] = die
        return Grid(self.size, tuple(slots))

    def is_full(self, side: Side, line: int) -> bool:
        return all(cell in self.placed for cell in lane(self.size, side, line))

    def pushed(self, push: Push, die: Die) -> tuple["Grid", Die | None]:
        """The run of dice in front moves up into the first gap. With no gap, the last one falls out."""
        moving: Die | None = die.showing(push.glyph)
        slots = list(self.slots)
        for x, y in lane(self.size, push.side, push.line):
            index = y * self.size + x
            slots[index], moving = moving, slots[index]
            if moving is None:
                break
        return Grid(self.size, tuple(slots)), moving


def outside(size: int, side: Side, line: int) -> Cell:
    """Where a die waits to be pushed in."""
    return beside(lane(size, side, line)[0], side)
