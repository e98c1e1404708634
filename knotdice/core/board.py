"""Dice on a grid: joins, clashes and designs. x runs east and y south."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeAlias

from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph, Side

Cell: TypeAlias = tuple[int, int]
Edge: TypeAlias = tuple[Cell, Side]

STEPS: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))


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

    def __getitem__(self, cell: Cell) -> Glyph:
        return self._glyphs[cell]

    def __contains__(self, cell: object) -> bool:
        return cell in self._glyphs

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._glyphs)

    def __len__(self) -> int:
        return len(self._glyphs)

    def __hash__(self) -> int:
        return hash(frozenset(self._glyphs.items()))

    def __repr__(self) -> str:
        return f"Board({self._glyphs})"

    def with_die(self, cell: Cell, glyph: Glyph) -> "Board":
        return Board({**self._glyphs, cell: glyph})

    def neighbours(self, cell: Cell) -> tuple[Glyph | None, ...]:
        return tuple(map(self._glyphs.get, around(cell)))

    def is_open(self, cell: Cell, side: Side) -> bool:
        return cell in self._glyphs and side in OPEN_SIDES[self._glyphs[cell]]

    def is_joined(self, cell: Cell, side: Side) -> bool:
        return self.is_open(cell, side) and self.is_open(beside(cell, side), side.opposite)

    def joined_to(self, cell: Cell) -> list[Cell]:
        return [beside(cell, side) for side in SIDES if self.is_joined(cell, side)]

    @cached_property
    def border(self) -> tuple[Cell, ...]:
        """The empty cells that touch a die."""
        return tuple(sorted({near for cell in self._glyphs for near in around(cell)} - self._glyphs.keys()))

    @cached_property
    def open_ends(self) -> tuple[Edge, ...]:
        """Open sides that face an empty cell."""
        return tuple(edge for edge in self._open_sides() if beside(*edge) not in self._glyphs)

    @cached_property
    def clashes(self) -> tuple[Edge, ...]:
        """Open sides that face a closed one."""
        facing_a_die = (edge for edge in self._open_sides() if beside(*edge) in self._glyphs)
        return tuple(edge for edge in facing_a_die if not self.is_joined(*edge))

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

    @property
    def score(self) -> int:
        return sum(map(design_score, self.complete_designs))

    def _open_sides(self) -> Iterator[Edge]:
        return ((cell, side) for cell, glyph in self._glyphs.items() for side in OPEN_SIDES[glyph])
