"""The turns that take a stack's shape to itself, and so could take its knot to itself."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from knotdice.core.build import Position
from knotdice.core.cube import ROTATIONS, VIEWS, Matrix, Vector
from knotdice.core.solid import OuterFace, Rim, side_towards, towards

_UP = (0, 1, 0)
_VIEW_ALONG = {view.normal: view for view in VIEWS}


class Symmetry(NamedTuple):
    """A turn about a point. A reflection would be no use, since a die has no mirror image."""

    matrix: Matrix
    centre: Vector  # Doubled, to go between cells.

    def vector(self, vector: Vector) -> Vector:
        x, y, z = (row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2] for row in self.matrix)
        return (x, y, z)

    def doubled(self, at: Position) -> Vector:
        x, y, z = self.centre
        east, up, south = self.vector((2 * at.x - x, 2 * at.level - y, 2 * at.z - z))
        return (x + east, y + up, z + south)

    def rim(self, rim: Rim) -> Rim:
        (at, view), side = rim
        (x, level, z), image = self.doubled(at), _VIEW_ALONG[self.vector(view.normal)]
        face = OuterFace(Position(x // 2, z // 2, level // 2), image)
        return (face, side_towards(image, self.vector(towards(view, side))))

    @property
    def order(self) -> int:
        """How many times a motif is repeated."""
        vector, times = self.vector((1, 2, 3)), 1
        while vector != (1, 2, 3):
            vector, times = self.vector(vector), times + 1
        return times

    @property
    def is_upright(self) -> bool:
        return self.vector(_UP) == _UP


def symmetries_of(positions: Collection[Position]) -> Iterator[Symmetry]:
    """Of a turn and its reverse, only one is given."""
    xs, zs, levels = zip(*positions, strict=True)
    centre = (min(xs) + max(xs), min(levels) + max(levels), min(zs) + max(zs))
    doubled = {(2 * x, 2 * level, 2 * z) for x, z, level in positions}
    for matrix in (each for each in ROTATIONS if each >= tuple(zip(*each, strict=True))):
        symmetry = Symmetry(matrix, centre)
        if symmetry.order > 1 and all(symmetry.doubled(at) in doubled for at in positions):
            yield symmetry
