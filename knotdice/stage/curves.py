"""The centre line of each piece of strand. The face art is baked from these curves, and tokens travel them.

A face is a unit square round the origin, with u to the east and v to the north.
"""

from functools import cache

import numpy as np

from knotdice.core.faces import FACE_OF, OPEN_SIDES, Face, Glyph, Side
from knotdice.core.strands import next_open
from knotdice.stage.space import Array

# The first half of a piece that starts at the south side, as a cubic Bézier curve, by the number of
# quarter turns to its last side. The second half is its mirror image. Every piece leaves at 45 degrees,
# which is what lets it run straight on into a neighbour.
_HALVES = {
    1: ((0, -0.5), (-0.1, -0.4), (-0.2, -0.3), (-0.25, -0.25)),
    2: ((0, -0.5), (-0.16, -0.34), (-0.255, -0.17), (-0.255, 0)),
    3: ((0, -0.5), (-0.22, -0.28), (-0.415, 0.015), (-0.215, 0.215)),
    4: ((0, -0.5), (-0.35, -0.15), (-0.25, 0.07), (0, 0.285)),
}
_SHARP_HALF = ((0, -0.5), (-0.26, -0.24), (-0.335, 0.02), (-0.325, 0.325))
_SAMPLES = 48
HALF_WIDTH = 0.092  # From a strand's centre line to the middle of its outline.


def span(glyph: Glyph, side: Side) -> int:
    """How many quarter turns clockwise the piece that starts at this side runs."""
    return (next_open(glyph, side) - side) % 4 or 4


def _clockwise(points: Array, quarters: float) -> Array:
    cos, sin = np.cos(quarters * np.pi / 2), np.sin(quarters * np.pi / 2)
    return np.asarray(points @ np.array([[cos, -sin], [sin, cos]]))


@cache
def halves(glyph: Glyph, side: Side) -> tuple[Array, Array]:
    """The upper and the lower half of a piece, each as points from the face's edge inwards."""
    quarters = span(glyph, side)
    controls = np.array(_SHARP_HALF if quarters == 3 and FACE_OF[glyph] is Face.SHARP else _HALVES[quarters])
    t = np.linspace(0, 1, _SAMPLES)[:, None]
    first = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ controls
    second = _clockwise(first * (-1, 1), quarters)
    return _clockwise(first, side - Side.S), _clockwise(second, side - Side.S)


def centre_line(glyph: Glyph, side: Side) -> Array:
    """The whole piece that starts over at this side, clockwise."""
    upper, lower = halves(glyph, side)
    return np.vstack([upper, lower[-2::-1]])


def piece_at(glyph: Glyph, east: float, north: float) -> Side:
    """The side at which the piece nearest to a point on a face is over."""

    def distance(side: Side) -> float:
        # The last stretch of a piece lies under the next one, so it is not what the pointer is on.
        return float(np.linalg.norm(centre_line(glyph, side)[:-8] - (east, north), axis=1).min())

    return min(OPEN_SIDES[glyph], key=distance)
