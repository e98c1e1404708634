"""Reflections: of a face, of a die as nearly as a die can be, and of whatever is made between mirrors."""

from functools import cache
from typing import NamedTuple

from knotdice.core.board import Cell
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, VIEWS, Orientation, Vector, View, shown
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph, turns_of
from knotdice.core.solid import OuterFace, Rim, side_towards, towards


class Reflection(NamedTuple):
    """A reflection in an upright mirror across each axis given. Places are doubled, to go between cells."""

    x: int | None = None
    z: int | None = None

    def cell(self, cell: Cell) -> Cell:
        return (
            cell[0] if self.x is None else self.x - cell[0],
            cell[1] if self.z is None else self.z - cell[1],
        )

    def position(self, at: Position) -> Position:
        return Position(*self.cell(at.column), at.level)

    def vector(self, vector: Vector) -> Vector:
        return (
            vector[0] if self.x is None else -vector[0],
            vector[1],
            vector[2] if self.z is None else -vector[2],
        )

    def view(self, view: View) -> View:
        return next(each for each in VIEWS if each.normal == self.vector(view.normal))

    def face(self, face: OuterFace) -> OuterFace:
        return OuterFace(self.position(face.position), self.view(face.view))

    def rim(self, rim: Rim) -> Rim:
        face, way = self.face(rim[0]), self.vector(towards(rim[0].view, rim[1]))
        return (face, side_towards(face.view, way))

    def glyph(self, glyph: Glyph, view: View) -> Glyph:
        """As it shows on the reflected face."""
        ways, image = {self.vector(towards(view, side)) for side in OPEN_SIDES[glyph]}, self.view(view)
        sides = {side for side in SIDES if towards(image, side) in ways}
        return next(each for each in turns_of(glyph) if OPEN_SIDES[each] == sides)

    def orientation(self, orientation: Orientation, view: View) -> Orientation:
        """A die has no mirror image. This face is right, and the others are as near as can be."""
        return _nearest_image(Reflection(*(None if each is None else 0 for each in self)), orientation, view)

    @property
    def images(self) -> tuple["Reflection", ...]:
        """All that these mirrors make of a thing: itself last, so that it has the last word."""
        ways = (self, Reflection(self.x, None), Reflection(None, self.z))
        return (*(each for each in dict.fromkeys(ways) if each != NO_MIRRORS), NO_MIRRORS)


NO_MIRRORS = Reflection()


@cache
def _nearest_image(mirror: Reflection, orientation: Orientation, view: View) -> Orientation:
    wanted = {mirror.view(each): mirror.glyph(shown(orientation, each), each) for each in VIEWS}
    exact = mirror.view(view)
    return min(
        (each for each in ORIENTATIONS if shown(each, exact) == wanted[exact]),
        key=lambda each: sum(len(OPEN_SIDES[shown(each, own)] ^ OPEN_SIDES[wanted[own]]) for own in VIEWS),
    )
