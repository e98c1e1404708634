"""Where each finished wall stands in the abbey, and where a visitor can walk.

The plan is a ring of piers on the workbench's grid, with a bay from each to the next. A bay has room for two
walls back to back, so that there are knots to see from inside and from out. The door is to the south, and the
best wall faces it from the far end. A great abbey has transepts.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from knotdice.core.board import Extent
from knotdice.core.build import LARGEST_SUPPLY, Build, Position, supply_for
from knotdice.core.cube import spun
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import figures, msg_n
from knotdice.engine.pieces import Page
from knotdice.stage.space import Point, shifted, yawed
from knotdice.table.surface import Surface

FloorPoint: TypeAlias = tuple[float, float]  # East and south.
DOOR_WIDTH = 3.0
_PIER = 1  # How much of a bay's length the pier at each end takes.
_LEAST_BAY, _LEAST_NAVE, _LEAST_ROWS = 4, 8, 2
_FEWEST_FOR_TRANSEPTS = 19
_ARMS_LENGTH = 1.75  # How near a visitor comes to the middle of a wall.


class Bay(NamedTuple):
    """A stretch of stone from one pier to the next, with the inside on the left."""

    start: FloorPoint
    end: FloorPoint

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def middle(self) -> Point:
        return ((self.start[0] + self.end[0]) / 2, 0.0, (self.start[1] + self.end[1]) / 2)

    @property
    def quarters(self) -> int:
        """How many turns anticlockwise from the south its outside faces."""
        return round(math.atan2(self.start[1] - self.end[1], self.end[0] - self.start[0]) / (math.pi / 2)) % 4

    def distance(self, spot: FloorPoint) -> float:
        ends = zip(spot, self.start, self.end, strict=True)
        return math.hypot(*(max(min(one, other) - at, at - max(one, other), 0) for at, one, other in ends))


class WallFace(NamedTuple):
    """One side of a bay."""

    bay: Bay
    is_inside: bool

    @property
    def quarters(self) -> int:
        return (self.bay.quarters + 2 * self.is_inside) % 4

    @property
    def yaw(self) -> float:
        return self.quarters * math.pi / 2

    def at(self, across: float, up: float, out: float) -> Point:
        """From the middle of its foot, as it is seen."""
        return shifted(self.bay.middle, *yawed((across, up, out), self.yaw))


class Mural(NamedTuple):
    """A finished wall of dice, and the face of a bay that it stands against."""

    number: int  # From 1, in the order of building.
    wall: Page
    face: WallFace

    @property
    def surface(self) -> Surface:
        """As near to the middle of its bay as the grid allows."""
        extent, length = Extent.of(self.wall.board), round(self.face.bay.length)
        first = (length - extent.width) // 2 - length / 2 + 0.5
        return Surface(self.face.at(first - extent.left, 0, 0.5), self.face.yaw, upright=True)


class AbbeyPlan(NamedTuple):
    """The ground plan of a finished abbey."""

    bays: tuple[Bay, ...]  # Anticlockwise, from the one with the door.
    murals: tuple[Mural, ...]
    blanks: tuple[WallFace, ...]

    @property
    def piers(self) -> list[FloorPoint]:
        return [bay.start for bay in self.bays]

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """West, north, east and south."""
        xs, zs = zip(*self.piers, strict=True)
        return (min(xs), min(zs), max(xs), max(zs))

    def is_clear(self, spot: FloorPoint) -> bool:
        """A visitor can stand there."""
        front, *others = self.bays
        x, _, z = front.middle
        jambs = (Bay(front.start, (x - 2.4, z)), Bay((x + 2.4, z), front.end))
        return all(bay.distance(spot) >= _ARMS_LENGTH for bay in (*jambs, *others))

    def build(self) -> Build:
        """Every die, just as it stands."""
        dice = []
        for mural in self.murals:
            for cell, die in mural.wall.placed:
                x, y, z = map(math.floor, mural.surface.at(*cell))
                dice.append((Position(x, z, y), spun(die.orientation, -mural.face.quarters % 4)))
        if len(dice) > LARGEST_SUPPLY:
            raise KnotDiceError(
                msg_n(
                    "The abbey has {number} die, and the workbench takes {most}",
                    "The abbey has {number} dice, and the workbench takes {most}",
                    len(dice),
                    number=figures(len(dice), ","),
                    most=figures(LARGEST_SUPPLY, ","),
                )
            )
        return Build.of(dice, supply_for(len(dice)))


def plan_for(walls: Sequence[Page]) -> AbbeyPlan:
    """Walls of like width share a row of bays, so that little stone is bare."""
    numbers = sorted(range(len(walls)), key=lambda number: -walls[number].board.score)
    best, rest = numbers[:1], sorted(numbers[1:], key=lambda number: -_width(walls[number]))
    far_end, rest = (best + rest[:1], rest[1:]) if len(walls) > 5 else (best, rest)
    arms, rest = (rest[:8], rest[8:]) if len(walls) >= _FEWEST_FOR_TRANSEPTS else ([], rest)
    count = max(min(len(rest), _LEAST_ROWS), 1, math.ceil(len(rest) / 4))
    # From the far end. Any rows that are fuller than the rest are by the door, where they hide least.
    rows = [rest[len(rest) * row // count : len(rest) * (row + 1) // count] for row in range(count)]

    def span(group: Sequence[int], least: int = _LEAST_BAY) -> int:
        return max([least, *(_width(walls[number]) for number in group)]) + 2 * _PIER

    half = math.ceil(span(far_end, _LEAST_NAVE) / 2)
    crossing = 1 if arms else None
    lengths = [
        span(row, _LEAST_NAVE if at == crossing or count == 1 else _LEAST_BAY) for at, row in enumerate(rows)
    ]
    ends = list(accumulate(lengths, initial=-(sum(lengths) // 2)))
    east: list[FloorPoint] = []  # From the door to the far end.
    faces = [(far_end, _faces([Bay((half, ends[0]), (-half, ends[0]))]))]
    for at, (north, south) in reversed(list(enumerate(pairwise(ends)))):
        out = half + span(arms) if at == crossing else half
        east += [(half, south), *([(out, south), (out, north)] if at == crossing else [])]
        faces.append((rows[at], _faces(_both_sides((out, south), (out, north)))))
        if at == crossing:
            sides = (*_both_sides((half, south), (out, south)), *_both_sides((out, north), (half, north)))
            faces.append((arms, _faces(sides)))
    east.append((half, ends[0]))
    ring = [(-half, ends[-1]), *east, *((-x, z) for x, z in reversed(east))]
    murals = [
        Mural(number + 1, walls[number], face)
        for group, own in faces
        for number, face in zip(group, own, strict=False)
    ]
    blanks = tuple(face for group, own in faces for face in own[len(group) :])
    return AbbeyPlan(
        tuple(Bay(*pair) for pair in pairwise(ring)),
        tuple(sorted(murals, key=lambda each: each.number)),
        blanks,
    )


def _width(wall: Page) -> int:
    return Extent.of(wall.board).width


def _both_sides(start: FloorPoint, end: FloorPoint) -> tuple[Bay, Bay]:
    """A bay in the west, and its twin in the east, which is the one given."""
    return Bay((-end[0], end[1]), (-start[0], start[1])), Bay(start, end)


def _faces(bays: Sequence[Bay]) -> list[WallFace]:
    """Those that are seen from the south-west come first, and of those the ones that hide no others."""
    faces = [WallFace(bay, is_inside) for is_inside in (True, False) for bay in bays]
    return sorted(faces, key=lambda face: face.quarters in (1, 2))
