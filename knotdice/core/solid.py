"""The knot on the outside of a stack, where strands run on over edges and up steps."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from knotdice.core.build import Build, Position
from knotdice.core.cube import VIEWS, Orientation, Vector, View, shown
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph, Side
from knotdice.core.strands import next_open


class OuterFace(NamedTuple):
    """A face that touches no other die. Its sides are named as its view sees them."""

    position: Position
    view: View


Rim: TypeAlias = tuple[OuterFace, Side]  # One side of an outer face.
Seam: TypeAlias = tuple[Rim, Rim]

_VIEW_ALONG = {view.normal: view for view in VIEWS}


def _opposite(vector: Vector) -> Vector:
    return (-vector[0], -vector[1], -vector[2])


@cache
def towards(view: View, side: Side) -> Vector:
    """The direction in space from the middle of a face to one of its sides."""
    return (view.north, view.east, _opposite(view.north), _opposite(view.east))[side]


@cache
def _side_towards(view: View, direction: Vector) -> Side:
    return next(side for side in SIDES if towards(view, side) == direction)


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
            (face, side): self._across(face, side) for face in self.faces for side in SIDES
        }

    @cached_property
    def seams(self) -> tuple[Seam, ...]:
        """Each pair of sides that meet, once."""
        return tuple((one, other) for one, other in self.meets.items() if one < other)

    def _across(self, face: OuterFace, side: Side) -> Rim:
        out, onwards = face.view.normal, towards(face.view, side)
        beside = face.position.moved(onwards)
        if beside not in self.positions:
            position, normal, back = face.position, onwards, out
        elif (step := beside.moved(out)) in self.positions:
            position, normal, back = step, _opposite(onwards), _opposite(out)
        else:
            position, normal, back = beside, out, _opposite(onwards)
        view = _VIEW_ALONG[normal]
        return OuterFace(position, view), _side_towards(view, back)


@lru_cache(maxsize=8)
def _hull_of(positions: frozenset[Position]) -> Hull:
    """Dice are turned far more often than they are moved."""
    return Hull(positions)


class SolidPiece(NamedTuple):
    """One piece of strand on an outer face, as it is travelled. Clockwise is as seen from outside."""

    face: OuterFace
    entry: Side
    exit: Side
    clockwise: bool

    @property
    def over_side(self) -> Side:
        """The side at which this piece is the upper strand. With the face, it names the piece."""
        return self.entry if self.clockwise else self.exit

    def reversed(self) -> "SolidPiece":
        return SolidPiece(self.face, self.exit, self.entry, not self.clockwise)


class SolidStrand(NamedTuple):
    pieces: tuple[SolidPiece, ...]
    is_loop: bool  # Otherwise it stops at a clash, at both ends.


class SolidVerdict(NamedTuple):
    """The fields are those of `knotdice check BUILD --json`."""

    dice: int
    faces: int
    clashes: int
    wrapped: bool
    loops: list[int]


class Solid:
    def __init__(self, dice: Mapping[Position, Orientation] | Iterable[tuple[Position, Orientation]]) -> None:
        self.dice = dict(dice)
        self.hull = _hull_of(frozenset(self.dice))
        self.glyphs: dict[OuterFace, Glyph] = {
            face: shown(self.dice[face.position], face.view) for face in self.hull.faces
        }

    @classmethod
    def of(cls, build: Build) -> "Solid":
        return cls((position, die.orientation) for position, die in build)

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
        found: list[SolidStrand] = []
        seen: set[Rim] = set()
        for face, glyph in self.glyphs.items():
            for side in sorted(OPEN_SIDES[glyph]):
                if (face, side) not in seen:
                    found.append(self.strand_through(face, side))
                    seen.update((piece.face, piece.over_side) for piece in found[-1].pieces)
        return tuple(found)

    @property
    def loops(self) -> list[SolidStrand]:
        return [strand for strand in self.strands if strand.is_loop]

    @property
    def verdict(self) -> SolidVerdict:
        return SolidVerdict(
            dice=len(self.dice),
            faces=len(self.glyphs),
            clashes=len(self.clashes),
            wrapped=self.is_wrapped,
            loops=sorted(len(loop.pieces) for loop in self.loops),
        )

    def strand_through(self, face: OuterFace, over_side: Side) -> SolidStrand:
        """The whole strand that holds one piece. A loop starts at that piece."""
        first = self._piece_from(face, over_side, clockwise=True)
        onwards, is_loop = self._follow(first)
        backwards = [] if is_loop else self._follow(first.reversed())[0][:0:-1]
        return SolidStrand((*(piece.reversed() for piece in backwards), *onwards), is_loop)

    def _piece_from(self, face: OuterFace, entry: Side, clockwise: bool) -> SolidPiece:
        return SolidPiece(face, entry, next_open(self.glyphs[face], entry, clockwise), clockwise)

    def _follow(self, first: SolidPiece) -> tuple[list[SolidPiece], bool]:
        """The pieces from this one onwards, and whether they come back to it."""
        pieces = [first]
        while True:
            face, entry = self.hull.meets[pieces[-1].face, pieces[-1].exit]
            if not self.is_open(face, entry):
                return pieces, False
            piece = self._piece_from(face, entry, not pieces[-1].clockwise)
            if piece == first:
                return pieces, True
            pieces.append(piece)
