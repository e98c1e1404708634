"""A puzzle as it is set. Flat dice have positions and orientations too, so that all four kinds are alike."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeAlias

from knotdice.core.board import Board, Extent
from knotdice.core.build import Position
from knotdice.core.cube import TOP, VIEWS, Orientation, View, showing, shown
from knotdice.core.faces import OPEN_BITS, Glyph

Dice: TypeAlias = Mapping[Position, Orientation]
GRADES = range(1, 6)


class Kind(StrEnum):
    TURN = "turn"
    FILL = "fill"
    SHIFT = "shift"
    WRAP = "wrap"


def laid_flat(board: Board) -> dict[Position, Orientation]:
    return {Position(*cell): showing(glyph) for cell, glyph in board.items()}


def top_faces(dice: Dice) -> Board:
    return Board((at.column, shown(orientation)) for at, orientation in dice.items())


def in_reading_order(places: Iterable[Position]) -> list[Position]:
    return sorted(places, key=lambda at: at[::-1])


@dataclass(frozen=True)
class Puzzle:
    kind: Kind
    dice: Dice
    fixed: frozenset[Position] = frozenset()  # In a fill, that is all of its dice.
    holes: frozenset[Position] = frozenset()
    hand: str | None = None  # With none, the holes take any faces.
    spare: Glyph = ""
    loops: int | None = None
    grade: int | None = None
    par: int | None = None
    title: str = ""
    note: str = ""  # Shown above the table, in place of the usual words.

    @cached_property
    def places(self) -> list[Position]:
        return in_reading_order([*self.dice, *self.holes])

    @cached_property
    def extent(self) -> Extent:
        return Extent.of(at.column for at in self.places)

    @cached_property
    def views(self) -> dict[Position, tuple[View, ...]]:
        """The faces that count, for each place."""
        if self.kind is not Kind.WRAP:
            return dict.fromkeys(self.places, (TOP,))
        return {
            at: tuple(view for view in VIEWS if at.moved(view.normal) not in self.dice) for at in self.places
        }

    def is_like(self, at: Position, one: Orientation, other: Orientation) -> bool:
        """Whether two ways for a die to lie show the same open sides there."""
        return all(OPEN_BITS[shown(one, view)] == OPEN_BITS[shown(other, view)] for view in self.views[at])

    @property
    def takes_any_face(self) -> bool:
        return self.kind is Kind.WRAP or (self.kind is Kind.FILL and self.hand is None)
