"""A puzzle as it is set. Flat dice have positions and orientations too, so that all kinds are alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, Self, TypeAlias

from knotdice.core.board import Board, Extent, beside
from knotdice.core.build import Position
from knotdice.core.cube import TOP, VIEWS, Orientation, View, showing, shown
from knotdice.core.faces import OPEN_BITS
from knotdice.core.notation import to_rows
from knotdice.core.solid import Hull, OuterFace, Rim

Dice: TypeAlias = Mapping[Position, Orientation]
Fields: TypeAlias = Mapping[str, object]  # Of a puzzle's file.
WrittenDice: TypeAlias = list[str] | list[dict[str, object]]  # Rows of glyphs, or the dice of a build.
GAP = "?"  # In a board's rows.


def laid_flat(board: Board) -> dict[Position, Orientation]:
    return {Position(*cell): showing(glyph) for cell, glyph in board.items()}


def top_faces(dice: Dice) -> Board:
    return Board((at.column, shown(orientation)) for at, orientation in dice.items())


def in_reading_order(places: Iterable[Position]) -> list[Position]:
    return sorted(places, key=lambda at: at[::-1])


class BuiltKnot(NamedTuple):
    """A player's finished build, as the answer to a puzzle."""

    dice: Dice
    design: Board | None  # From 0, 0. None for a wrapped stack.
    loops: int


@dataclass(frozen=True)
class Puzzle(ABC):
    """The dice as they are set, and their labels. Each kind has a subclass, with any fields of its own."""

    kind: ClassVar[str]  # Files and their names hold it, so it is fixed for good.
    own_fields: ClassVar[tuple[str, ...]]  # In a file. The first holds the dice.
    is_solid: ClassVar[bool] = False  # Every outer face counts, and not just the tops.
    has_gaps: ClassVar[bool] = False
    has_par: ClassVar[bool] = False  # The puzzle is to find the fewest moves, and there is a star for that.

    dice: Dice
    fixed: frozenset[Position] = frozenset()
    gaps: frozenset[Position] = frozenset()  # The places that start with no die.
    loops: int | None = None
    grade: int | None = None
    par: int | None = None
    title: str = ""  # As it is saved. `KindWords.shown` words one that is the program's own.
    note: str = ""  # Shown above the table, in place of the usual words.

    @classmethod
    @abstractmethod
    def read(cls, fields: Fields) -> Self:
        """From its own fields, with no loops or labels. Raises KnotDiceError."""

    @abstractmethod
    def written(self) -> Fields:
        """Its own fields. One that is None is left out."""

    def written_dice(self, dice: Dice) -> WrittenDice:
        """These dice, as its file would have them."""
        board = Board({at.column: GAP for at in self.gaps} | dict(top_faces(dice)))
        return to_rows(board, Extent(0, 0, self.extent.right, self.extent.bottom))

    @property
    def loose_faces(self) -> str:
        """A glyph for each die that starts off the board."""
        return ""

    @property
    def takes_any_face(self) -> bool:
        """Its dice may be tipped, and not just turned."""
        return False

    @cached_property
    def places(self) -> list[Position]:
        return in_reading_order([*self.dice, *self.gaps])

    @cached_property
    def extent(self) -> Extent:
        return Extent.of(at.column for at in self.places)

    @cached_property
    def views(self) -> dict[Position, tuple[View, ...]]:
        """The faces that count, for each place."""
        if not self.is_solid:
            return dict.fromkeys(self.places, (TOP,))
        return {
            at: tuple(view for view in VIEWS if at.moved(view.normal) not in self.dice) for at in self.places
        }

    @property
    def shows_goal(self) -> bool:
        """The player is shown the knot to aim for, unasked."""
        return False

    def seam(self, rim: Rim) -> tuple[Rim, ...]:
        """One side and any that it meets, in the same order from either."""
        (at, view), side = rim
        if self.is_solid:
            return tuple(sorted((rim, self._hull.meets[rim])))
        near = Position(*beside(at.column, side))
        return tuple(sorted((rim, (OuterFace(near, view), side.opposite)))) if near in self.views else (rim,)

    @cached_property
    def _hull(self) -> Hull:
        return Hull(self.places)

    def is_like(self, at: Position, one: Orientation, other: Orientation) -> bool:
        """Whether two ways for a die to lie show the same open sides there."""
        return all(OPEN_BITS[shown(one, view)] == OPEN_BITS[shown(other, view)] for view in self.views[at])
