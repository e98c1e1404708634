"""The die as a cube, and its 24 orientations.

Space is right-handed: x runs east, y up and z south. Orientations are numbered, and records store the
numbers, so their order is fixed for good.
"""

from functools import cache
from itertools import permutations, product
from typing import NamedTuple, TypeAlias

from knotdice.core.faces import Glyph, turned

Vector: TypeAlias = tuple[int, int, int]
Matrix: TypeAlias = tuple[Vector, Vector, Vector]
Orientation: TypeAlias = int

SET_SIZE = 18


class View(NamedTuple):
    """A way to look at one side of a cube: its outward normal, and the direction that counts as north."""

    normal: Vector
    north: Vector

    @property
    def east(self) -> Vector:
        return _cross(self.north, self.normal)


TOP = View((0, 1, 0), (0, 0, -1))
FRONT = View((0, 0, 1), (0, 1, 0))
# Left to right, for someone who walks round the die.
ROUND = (FRONT, View((1, 0, 0), (0, 1, 0)), View((0, 0, -1), (0, 1, 0)), View((-1, 0, 0), (0, 1, 0)))
BOTTOM = View((0, -1, 0), (0, 0, 1))  # As it is seen when the front is tipped up and away.
VIEWS = (TOP, *ROUND, BOTTOM)

# The unfolded die, folded down round its crossing:  .╷..
#                                                    ╭┼─┐
#                                                    .┤..
NET: dict[Glyph, View] = {
    "┼": TOP,
    "─": View((1, 0, 0), (0, 0, -1)),
    "┐": View((0, -1, 0), (0, 0, -1)),
    "╭": View((-1, 0, 0), (0, 0, -1)),
    "╷": View((0, 0, -1), (0, -1, 0)),
    "┤": FRONT,
}


def _cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def _times(matrix: Matrix, vector: Vector) -> Vector:
    x, y, z = (sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix)
    return (x, y, z)


def _axis(index: int, sign: int) -> Vector:
    return (sign * (index == 0), sign * (index == 1), sign * (index == 2))


def _rotations() -> tuple[Matrix, ...]:
    pairs = product(permutations(range(3), 2), product((1, -1), repeat=2))
    rows = ((_axis(i, first), _axis(j, second)) for (i, j), (first, second) in pairs)
    return tuple((x, y, _cross(x, y)) for x, y in rows)


ROTATIONS = _rotations()
ORIENTATIONS = range(len(ROTATIONS))


@cache
def shown(orientation: Orientation, view: View = TOP) -> Glyph:
    """The turned face that a die in this orientation shows to this view."""
    rotation = ROTATIONS[orientation]
    glyph, home = next(entry for entry in NET.items() if _times(rotation, entry[1].normal) == view.normal)
    north = _times(rotation, home.north)
    compass = [view.north, view.east, _cross(view.east, view.normal), _cross(view.normal, view.north)]
    return turned(glyph, compass.index(north))


@cache
def side_faces(orientation: Orientation) -> tuple[Glyph, ...]:
    return tuple(shown(orientation, view) for view in ROUND)


@cache
def showing(glyph: Glyph, view: View = TOP, near: Orientation = 0) -> Orientation:
    """The orientation that shows this glyph to this view with the least turning from `near`."""

    def likeness(orientation: Orientation) -> int:
        rows = zip(ROTATIONS[orientation], ROTATIONS[near], strict=True)
        return sum(a * b for new, old in rows for a, b in zip(new, old, strict=True))

    return max((each for each in ORIENTATIONS if shown(each, view) == glyph), key=likeness)


@cache
def spun(orientation: Orientation, quarters: int = 1, view: View = TOP) -> Orientation:
    """The die after so many quarter turns clockwise, as that view sees them."""
    if quarters % 4 == 0:
        return orientation

    def quarter_turn(vector: Vector) -> Vector:
        across = _cross(vector, view.normal)
        return across if any(across) else vector

    columns = [quarter_turn(column) for column in zip(*ROTATIONS[orientation], strict=True)]
    return spun(ROTATIONS.index(tuple(zip(*columns, strict=True))), (quarters - 1) % 4, view)


class Die(NamedTuple):
    """One physical die. It keeps its number wherever it goes."""

    number: int
    orientation: Orientation

    @property
    def top(self) -> Glyph:
        return shown(self.orientation)

    def showing(self, glyph: Glyph, view: View = TOP) -> "Die":
        return Die(self.number, showing(glyph, view, self.orientation))

    def spun_to(self, glyph: Glyph) -> "Die":
        """Spun about the upright axis until this side face is in front."""
        return Die(self.number, spun(self.orientation, side_faces(self.orientation).index(glyph)))


def unrolled(count: int) -> tuple[Die, ...]:
    """Dice as they come out of the box. The faces are only there to look mixed."""
    return tuple(Die(number, number * 7 % len(ORIENTATIONS)) for number in range(count))
