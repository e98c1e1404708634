"""A small drawing of a finished build, for the head of its plan."""

from knotdice.core.board import Extent
from knotdice.core.build import Build
from knotdice.core.cube import FRONT, ROUND, TOP, shown
from knotdice.core.knot_faces import Layer
from knotdice.export.ribbons import UNIT
from knotdice.export.vector import Corner, VectorFace

GREEN = "#7cc39b"
_SHADES = {TOP: "#a5dbbb", FRONT: GREEN, ROUND[1]: "#5a9f7a"}
_SMALLEST_DIE, _LARGEST_DIE = 3.0, 14.0  # Millimetres.


def overview(build: Build, design: Layer | None, room: Corner) -> tuple[list[VectorFace], float]:
    """Its faces from 0, 0 in millimetres, and its height. There are none if they would be too small."""
    return _face_on(design, room) if design else _from_a_corner(build, room)


def _face_on(design: Layer, room: Corner) -> tuple[list[VectorFace], float]:
    """One that is too long runs on in another strip, as a line of text does."""
    extent = Extent.of(design.board)
    side = max(_SMALLEST_DIE, min(room[0] / extent.width, room[1] / extent.height, _LARGEST_DIE))
    across = int(room[0] / side + 1e-6)
    height = (-(-extent.width // across) * (extent.height + 1) - 1) * side
    if height > room[1] + 1e-6:
        return [], 0.0
    faces = []
    for (x, y), glyph in design.board.items():
        strip, column = divmod(x - extent.left, across)
        row = strip * (extent.height + 1) + y - extent.top
        faces.append(VectorFace(glyph, (side / UNIT, 0, 0, side / UNIT, column * side, row * side), GREEN))
    return faces, height


def _seen(vector: tuple[float, float, float]) -> Corner:
    east, up, south = vector
    return (0.9 * east - 0.48 * south, 0.24 * east + 0.45 * south - 0.88 * up)


def _from_a_corner(build: Build, room: Corner) -> tuple[list[VectorFace], float]:
    """From above, in front and to the right. Far dice are drawn first."""
    xs, ys = zip(*(_seen((x, level, z)) for x, z, level in build.places), strict=True)
    left, top, width, height = min(xs) - 0.7, min(ys) - 0.8, max(xs) - min(xs) + 1.4, max(ys) - min(ys) + 1.6
    if (side := min(room[0] / width, room[1] / height, _LARGEST_DIE)) < _SMALLEST_DIE:
        return [], 0.0
    faces = []
    for at in sorted(build.places):
        for view, shade in _SHADES.items():
            if not build.die_at(at.moved(view.normal)):
                axes = zip((at.x, at.level, at.z), view.normal, view.east, view.north, strict=True)
                east, up, south = (own + (out - right + ahead) / 2 for own, out, right, ahead in axes)
                (x, y), (a, b), (c, d) = _seen((east, up, south)), _seen(view.east), _seen(view.north)
                unit = side / UNIT
                placing = (a * unit, b * unit, -c * unit, -d * unit, (x - left) * side, (y - top) * side)
                faces.append(VectorFace(shown(build.places[at].orientation, view), placing, shade))
    return faces, height * side
