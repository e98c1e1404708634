"""Dice on a grid: joins, clashes and designs. x runs east and y south."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeAlias

from knotdice.core.faces import OPEN_BITS, OPEN_SIDES, SIDES, Glyph, Side

Cell: TypeAlias = tuple[int, int]
Edge: TypeAlias = tuple[Cell, Side]

STEPS: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))

# What an empty cell has round it, as bits: 1 << side where a path leads in, TOUCHING << side where a die is.
Gap: TypeAlias = int
TOUCHING = 1 << len(SIDES)

# For each open side: the step across it, and the bit that the neighbour needs in order to join.
_WAYS_OUT = {
    glyph: tuple((side, *STEPS[side], 1 << side.opposite) for side in sorted(sides))
    for glyph, sides in OPEN_SIDES.items()
}
# For each side: the step across it, and what the die adds to the gap there.
_GAP_BITS = {
    glyph: tuple((*STEPS[side], (TOUCHING | (side in sides)) << side.opposite) for side in SIDES)
    for glyph, sides in OPEN_SIDES.items()
}


def beside(cell: Cell, side: Side, steps: int = 1) -> Cell:
    return (cell[0] + STEPS[side][0] * steps, cell[1] + STEPS[side][1] * steps)


def around(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The four neighbouring cells, in the order of the sides."""
    x, y = cell
    return ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))


class Extent(NamedTuple):
    """The rectangle round some cells. All four bounds are inside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "Extent":
        xs, ys = zip(*cells, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def longest(self) -> int:
        return max(self.width, self.height)


def design_score(design: Collection[Cell]) -> int:
    return len(design) - Extent.of(design).longest


class Board(Mapping[Cell, Glyph]):
    """An immutable, hashable grid of turned faces."""

    def __init__(self, glyphs: Mapping[Cell, Glyph] | Iterable[tuple[Cell, Glyph]] = ()) -> None:
        self._glyphs: dict[Cell, Glyph] = dict(glyphs)
        self._gaps: dict[Cell, Gap] | None = None

    def __getitem__(self, cell: Cell) -> Glyph:
        return self._glyphs[cell]

    def __contains__(self, cell: object) -> bool:
        return cell in self._glyphs

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._glyphs)

    def __len__(self) -> int:
        return len(self._glyphs)

    def __eq__(self, other: object) -> bool:
        return self._glyphs == other._glyphs if isinstance(other, Board) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self._glyphs.items()))

    def __repr__(self) -> str:
        return f"Board({self._glyphs})"

    def with_die(self, cell: Cell, glyph: Glyph) -> "Board":
        board = Board(self._glyphs)
        board._glyphs[cell] = glyph
        if self._gaps is not None and cell not in self._glyphs:
            board._gaps = gaps = self._gaps.copy()
            gaps.pop(cell, None)
            board._note_gaps(gaps, cell, glyph)
        return board

    @property
    def glyphs(self) -> Mapping[Cell, Glyph]:
        """The same mapping without this class's wrapping, for inner loops."""
        return self._glyphs

    def across(self, cell: Cell, side: Side) -> tuple[Cell, Side]:
        """The cell beyond a side. On a plane, a strand heads the same way there."""
        east, south = STEPS[side]
        return (cell[0] + east, cell[1] + south), side

    @property
    def gaps(self) -> Mapping[Cell, Gap]:
        """The empty cells that touch a die, in no set order. Once known, they are kept up die by die."""
        if self._gaps is None:
            gaps: dict[Cell, Gap] = {}
            for cell, glyph in self._glyphs.items():
                self._note_gaps(gaps, cell, glyph)
            self._gaps = gaps
        return self._gaps

    def _note_gaps(self, gaps: dict[Cell, Gap], cell: Cell, glyph: Glyph) -> None:
        x, y = cell
        for east, south, bits in _GAP_BITS[glyph]:
            if (near := (x + east, y + south)) not in self._glyphs:
                gaps[near] = gaps.get(near, 0) | bits

    def is_open(self, cell: Cell, side: Side) -> bool:
        return cell in self._glyphs and side in OPEN_SIDES[self._glyphs[cell]]

    def is_joined(self, cell: Cell, side: Side) -> bool:
        return self.is_open(cell, side) and self.is_open(beside(cell, side), side.opposite)

    def joined_to(self, cell: Cell) -> list[Cell]:
        glyphs, (x, y) = self._glyphs, cell
        return [
            near
            for _, east, south, back in (_WAYS_OUT[glyphs[cell]] if cell in glyphs else ())
            if (near := (x + east, y + south)) in glyphs and OPEN_BITS[glyphs[near]] & back
        ]

    @cached_property
    def border(self) -> tuple[Cell, ...]:
        """The empty cells that touch a die."""
        return tuple(sorted(self.gaps))

    @cached_property
    def open_ends(self) -> tuple[Edge, ...]:
        """Open sides that face an empty cell."""
        glyphs = self._glyphs
        return tuple(
            (cell, side)
            for cell, glyph in glyphs.items()
            for side, east, south, _ in _WAYS_OUT[glyph]
            if (cell[0] + east, cell[1] + south) not in glyphs
        )

    @cached_property
    def clashes(self) -> tuple[Edge, ...]:
        """Open sides that face a closed one."""
        glyphs = self._glyphs
        return tuple(
            (cell, side)
            for cell, glyph in glyphs.items()
            for side, east, south, back in _WAYS_OUT[glyph]
            if (near := glyphs.get((cell[0] + east, cell[1] + south))) and not OPEN_BITS[near] & back
        )

    @cached_property
    def designs(self) -> tuple[frozenset[Cell], ...]:
        """The groups of dice that are linked by joins."""
        designs: list[frozenset[Cell]] = []
        seen: set[Cell] = set()
        for start in self._glyphs:
            if start not in seen:
                seen.add(start)
                design = [start]
                for cell in design:
                    found = [near for near in self.joined_to(cell) if near not in seen]
                    seen.update(found)
                    design += found
                designs.append(frozenset(design))
        return tuple(designs)

    @cached_property
    def complete_designs(self) -> tuple[frozenset[Cell], ...]:
        loose = {cell for cell, _ in self.open_ends + self.clashes}
        return tuple(design for design in self.designs if loose.isdisjoint(design))

    @property
    def is_complete(self) -> bool:
        """There is one design, and it is complete."""
        return not self.open_ends and not self.clashes and len(self.designs) == 1

    @cached_property
    def score(self) -> int:
        return sum(map(design_score, self.complete_designs))
