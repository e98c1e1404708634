"""A stack's place in the world, upright or turned over, and the lights and marks that go on its faces."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from knotdice.core.board import STEPS
from knotdice.core.build import Position
from knotdice.core.cube import ROUND, VIEWS, Orientation, Vector, View, spun
from knotdice.core.faces import SIDES
from knotdice.core.solid import OuterFace, Rim, Seam, Solid, SolidPiece, SolidStrand
from knotdice.core.strands import strand_through
from knotdice.stage.colours import coloured_loops
from knotdice.stage.curves import piece_at
from knotdice.stage.layout import CLEAR, Colour, DieView, LitPiece, Mark, Shape, faded
from knotdice.stage.space import Point, Ray
from knotdice.ui import theme

STACK_YAW, STACK_PITCH = math.radians(32), math.radians(34)  # From here, three sides of a block show.
_SKIN = 0.512


class Aim(NamedTuple):
    """A point on a face, from its middle."""

    face: OuterFace
    east: float = 0.0
    north: float = 0.0

    @property
    def nearest_rim(self) -> Rim:
        return (
            self.face,
            max(SIDES, key=lambda side: STEPS[side][0] * self.east - STEPS[side][1] * self.north),
        )

    def strand(self, solid: Solid) -> SolidStrand:
        return strand_through(solid, self.face, piece_at(solid.glyphs[self.face], self.east, self.north))


@dataclass(frozen=True)
class Stand:
    """The way that a stack stands on the table.

    Positions and faces are always the stack's own. Turned over, it is tipped front up and away.
    """

    far: Position | None = None  # While it is turned over, where the origin is shown.

    @classmethod
    def turned_over(cls, positions: Collection[Position]) -> "Stand":
        _, rows, levels = zip(*positions, strict=True)
        return cls(Position(0, min(rows) + max(rows), max(levels)))

    def centre(self, at: Position) -> Point:
        if self.far is None:
            return (at.x, at.level + 0.5, at.z)
        return (at.x, self.far.level - at.level + 0.5, self.far.z - at.z)

    def corners(self, positions: Iterable[Position], reach: float = 0.6) -> tuple[Point, ...]:
        """Of the box round the dice, for a camera to frame."""
        spans = zip(*map(self.centre, positions), strict=True)
        xs, ys, zs = ((min(each) - reach, max(each) + reach) for each in spans)
        return tuple(product(xs, ys, zs))

    def direction(self, vector: Vector) -> Vector:
        return vector if self.far is None else (vector[0], -vector[1], -vector[2])

    def view(self, view: View) -> View:
        """How one of the stack's faces lies in the world."""
        return view if self.far is None else View(self.direction(view.normal), self.direction(view.north))

    def die(self, number: int, at: Position, orientation: Orientation) -> DieView:
        return DieView(
            number, self.centre(at), orientation if self.far is None else spun(orientation, 2, ROUND[1])
        )

    def spot(self, aim: Aim, out: float = _SKIN) -> Point:
        view, (x, y, z), (_, east, north) = self.view(aim.face.view), self.centre(aim.face.position), aim
        (ox, oy, oz), (ex, ey, ez), (nx, ny, nz) = view.normal, view.east, view.north
        return (
            x + out * ox + east * ex + north * nx,
            y + out * oy + east * ey + north * ny,
            z + out * oz + east * ez + north * nz,
        )

    def aim(self, ray: Ray, positions: Collection[Position]) -> Aim | None:
        """The face that a ray meets first."""
        places = list(positions)
        centres = np.array([self.centre(at) for at in places], float)
        if (hit := ray.first_cube(centres, np.broadcast_to(np.eye(3), (len(places), 3, 3)))) is None:
            return None
        at, offset = places[hit[0]], hit[1] - centres[hit[0]]
        # On the very edge, the face that is covered is as near as the one that shows.
        view = max(
            (each for each in VIEWS if at.moved(each.normal) not in positions),
            key=lambda each: float(offset @ self.direction(each.normal)),
            default=None,
        )
        if view is None:
            return None
        shown = self.view(view)
        return Aim(OuterFace(at, view), float(offset @ shown.east), float(offset @ shown.north))

    def shows(self, face: OuterFace) -> bool:
        """The camera never goes under the table, but it can look up at an arch."""
        return self.direction(face.view.normal)[1] >= 0 or self.centre(face.position)[1] > 1

    def figure(self, aim: Aim, width: float, height: float, fill: Colour, line: Colour = CLEAR) -> Mark:
        return Mark(self.spot(aim), width, height, fill, line, facing=self.view(aim.face.view))

    def outline(self, face: OuterFace, colour: Colour = theme.GOLD) -> Mark:
        return self.figure(Aim(face), 1.02, 1.02, CLEAR, colour)._replace(thickness=0.06, corner=0.08)

    def bead(self, rim: Rim, colour: Colour = theme.GOLD, out: float = 0.6) -> Mark:
        """At an open end."""
        return self.figure(_at_rim(rim, out), 0.19, 0.19, colour, faded(theme.NIGHT, 0.7))._replace(
            thickness=0.025
        )

    def cross(self, rim: Rim, out: float = 0.5) -> Mark:
        return _cross(self, rim, out)

    def crosses(self, clashes: Iterable[Seam]) -> list[Mark]:
        """At the foot of a step, both faces get one, since either may be out of sight."""
        marks = []
        for one, other in clashes:
            is_level = one[0].view == other[0].view
            rims = (one,) if is_level else (one, other)
            marks += [self.cross(rim, 0.5 if is_level else 0.33) for rim in rims if self.shows(rim[0])]
        return marks

    def lights(
        self,
        numbers: Mapping[Position, int],
        pieces: Sequence[SolidPiece],
        colour: Colour,
        running: bool = False,
    ) -> list[LitPiece]:
        length = len(pieces) if running else 0
        return [
            LitPiece(
                numbers[piece.cell.position],
                piece.over_side,
                colour,
                position,
                length,
                piece.clockwise,
                self.view(piece.cell.view),
            )
            for position, piece in enumerate(pieces)
            if self.shows(piece.cell)
        ]

    def loop_lights(
        self, numbers: Mapping[Position, int], solid: Solid, running: bool = False
    ) -> list[LitPiece]:
        return [
            light
            for loop, colour in coloured_loops(solid.strands)
            for light in self.lights(numbers, loop.pieces, faded(colour, 0.88), running)
        ]


@lru_cache(maxsize=1024)
def _cross(stand: Stand, rim: Rim, out: float) -> Mark:
    mark = stand.figure(_at_rim(rim, out), 0.36, 0.36, theme.BRIGHT_RED, theme.NIGHT)
    return mark._replace(shape=Shape.CROSS, thickness=0.015)


def _at_rim(rim: Rim, out: float) -> Aim:
    across, down = STEPS[rim[1]]
    return Aim(rim[0], across * out, -down * out)
