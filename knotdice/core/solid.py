"""The knot on the outside of a stack, where strands run on over edges and up steps."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from knotdice.core.build import Build, Position
from knotdice.core.cube import VIEWS, Orientation, Vector, View, shown, spun
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph, Side
from knotdice.core.strands import Piece, Strand, strands_through


class OuterFace(NamedTuple):
    """A face that touches no other die. Its sides are named as its view sees them."""

    position: Position
    view: View


Rim: TypeAlias = tuple[OuterFace, Side]  # One side of an outer face.
Seam: TypeAlias = tuple[Rim, Rim]
SolidPiece: TypeAlias = Piece[OuterFace]  # Clockwise is as seen from outside.
SolidStrand: TypeAlias = Strand[OuterFace]  # One that is no loop stops at a clash, at both ends.

_VIEW_ALONG = {view.normal: view for view in VIEWS}


def _opposite(vector: Vector) -> Vector:
    return (-vector[0], -vector[1], -vector[2])


@cache
def towards(view: View, side: Side) -> Vector:
    """The direction in space from the middle of a face to one of its sides."""
    return (view.north, view.east, _opposite(view.north), _opposite(view.east))[side]


@cache
def side_towards(view: View, direction: Vector) -> Side:
    return next(side for side in SIDES if towards(view, side) == direction)


def tipped(orientation: Orientation, side: Side, view: View) -> Orientation:
    """The die after a quarter turn that rolls this view's face away over that side."""
    return spun(orientation, 1, _VIEW_ALONG[towards(view, side.turned(1))])


class Hull:
    """The outer faces of a shape, and how they meet, whichever way its dice lie."""

    def __init__(self, positions: Collection[Position]) -> None:
        self.positions = frozenset(positions)
        self.faces = tuple(
            OuterFace(position, view)
            for position in sorted(self.positions)
            for view in VIEWS
            if position.moved(view.normal) not in self.positions
        )
        self.meets: dict[Rim, Rim] = {
            (face, side): self._meeting(face, side) for face in self.faces for side in SIDES
        }

    @cached_property
    def seams(self) -> tuple[Seam, ...]:
        """Each pair of sides that meet, once."""
        return tuple((one, other) for one, other in self.meets.items() if one < other)

    def _meeting(self, face: OuterFace, side: Side) -> Rim:
        out, onwards = face.view.normal, towards(face.view, side)
        beside = face.position.moved(onwards)
        if beside not in self.positions:
            position, normal, back = face.position, onwards, out
        elif (step := beside.moved(out)) in self.positions:
            position, normal, back = step, _opposite(onwards), _opposite(out)
        else:
            position, normal, back = beside, out, _opposite(onwards)
        view = _VIEW_ALONG[normal]
        return OuterFace(position, view), side_towards(view, back)


@lru_cache(maxsize=8)
def hull_of(positions: frozenset[Position]) -> Hull:
    """Dice are turned far more often than they are moved."""
    return Hull(positions)


class Solid:
    """A stack of dice, as the tiling of its outer faces."""

    def __init__(self, dice: Mapping[Position, Orientation] | Iterable[tuple[Position, Orientation]]) -> None:
        self.dice = dict(dice)
        self.hull = hull_of(frozenset(self.dice))
        self.glyphs: dict[OuterFace, Glyph] = {
            face: shown(self.dice[face.position], face.view) for face in self.hull.faces
        }

    @classmethod
    def of(cls, build: Build) -> "Solid":
        return cls((position, die.orientation) for position, die in build)

    def across(self, cell: OuterFace, side: Side) -> tuple[OuterFace, Side]:
        face, entry = self.hull.meets[cell, side]
        return face, entry.opposite

    def is_open(self, face: OuterFace, side: Side) -> bool:
        return side in OPEN_SIDES[self.glyphs[face]]

    @cached_property
    def clashes(self) -> tuple[Seam, ...]:
        """Where an open side meets a closed one. The open side comes first."""
        return tuple(
            (one, other) if self.is_open(*one) else (other, one)
            for one, other in self.hull.seams
            if self.is_open(*one) != self.is_open(*other)
        )

    @property
    def is_wrapped(self) -> bool:
        return bool(self.dice) and not self.clashes

    @cached_property
    def strands(self) -> tuple[SolidStrand, ...]:
        return tuple(strands_through(self, self.glyphs))

    @property
    def loops(self) -> list[SolidStrand]:
        return [strand for strand in self.strands if strand.is_loop]
