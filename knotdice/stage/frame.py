"""One moment of the table, as the rows of numbers that the shaders take.

Every row begins with a centre and a radius that holds the thing, so that changes can be found on the screen.
"""

from array import array
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from knotdice.core.cube import NET, ROTATIONS, Orientation, View, shown
from knotdice.core.faces import FACE_OF, Side
from knotdice.stage.curves import span
from knotdice.stage.finishes import MAKES
from knotdice.stage.layout import Colour, DieView, Ground, LitPiece, Mark, TokenView
from knotdice.stage.space import UP, Array, Point, rotation, shifted, yawed
from knotdice.stage.tracks import Pose

SOLID_COLUMNS, MARK_COLUMNS, LIGHT_COLUMNS, GROUND_COLUMNS = 20, 24, 20, 20
OPACITY_COLUMN, SHAPE_COLUMN, FINISH_COLUMN = 17, 20, 11
SOLID_RADIUS = 0.87
_LAYERS = {FACE_OF[glyph]: (layer, glyph, view) for layer, (glyph, view) in enumerate(NET.items())}


class Frame(NamedTuple):
    """All that is drawn at one moment, as an array of rows for each kind of thing."""

    dice: Array
    glass: Array  # Dice that can be seen through.
    tokens: Array
    marks: Array
    lights: Array
    grounds: Array
    props: Array


def rows(values: Iterable[Iterable[float]], columns: int) -> Array:
    return np.array(list(values), "f4").reshape(-1, columns)


@cache
def _matrix(orientation: Orientation) -> Array:
    return np.array(ROTATIONS[orientation], float)


def die_pose(die: DieView) -> Pose:
    upright = _matrix(die.orientation)
    return Pose(np.array(die.at, float), rotation(UP, die.yaw) @ upright if die.yaw else upright)


def token_pose(token: TokenView) -> Pose:
    centre = np.array(shifted(token.at, y=token.height / 2))
    return Pose(centre, np.eye(3) if token.face_up else np.diag([1.0, -1.0, -1.0]))


def solid_row(
    pose: Pose, colour: Colour, opacity: float = 1.0, seed: int = 0, size: float | Point = 1.0
) -> list[float]:
    """Centre and radius, the three axes, a colour, the opacity, and where its marbling comes from."""
    axes = (pose.rotation * size).T.ravel().tolist()
    return [*pose.at.tolist(), SOLID_RADIUS, *axes, *colour, opacity, seed * 0.618 % 1, seed * 0.382**0.5 % 1]


@lru_cache(maxsize=2048)
def mark_row(mark: Mark) -> bytes:
    east = yawed((1, 0, 0), mark.yaw)
    north = UP if mark.upright else yawed((0, 0, -1), mark.yaw)
    if mark.facing:
        east, north = mark.facing.east, mark.facing.north
    width, height = mark.width / 2, mark.height / 2
    radius = (width**2 + height**2) ** 0.5 + 0.06
    style = (mark.shape, mark.thickness, min(mark.corner, width, height), mark.digit)
    return array(
        "f", [*mark.at, radius, *east, width, *north, height, *mark.fill, *mark.line, *style]
    ).tobytes()


@lru_cache(maxsize=8)
def ground_rows(grounds: tuple[Ground, ...]) -> Array:
    """The highest come first, so that what they hide is never shaded."""
    return rows(
        map(_ground_row, sorted(grounds, key=lambda each: (-each.at[1], each.finish))), GROUND_COLUMNS
    )


def _ground_row(ground: Ground) -> list[float]:
    make = MAKES[ground.finish]._replace(rise=ground.rim)
    east_x, _, east_z = yawed((1, 0, 0), ground.yaw)
    width, height = ground.width / 2, ground.height / 2
    radius = (width**2 + height**2) ** 0.5 + 1.5 * (make.border + make.rise + make.drop) + 0.2
    return [*ground.at, radius, east_x, east_z, width, height, *ground.tint[:3], ground.finish, *make]


@cache
def _piece_on_cube(orientation: Orientation, view: View, side: Side) -> tuple[Array, int, Side, int]:
    """The axes and layer of the face that a view sees, and a piece's side and span in that face's own art."""
    layer, glyph, home = _LAYERS[FACE_OF[shown(orientation, view)]]
    axes = np.array([home.normal, home.east, home.north], float)
    _, east, north = axes @ _matrix(orientation).T
    towards = (np.array(view.north), np.array(view.east))[side % 2] * (1 if side < Side.S else -1)
    own_side = Side(int(np.argmax([north @ towards, east @ towards, -north @ towards, -east @ towards])))
    return axes, layer, own_side, span(glyph, own_side)


def light_row(light: LitPiece, die: DieView, pose: Pose, progress: float) -> list[float]:
    """`progress` runs from 0 to 1 as the light runs along its strand."""
    axes, layer, side, quarters = _piece_on_cube(die.orientation, light.view, light.over_side)
    normal, east, north = axes @ pose.rotation.T
    # How far the head of the light is past this piece's start, in pieces. Far behind it, nothing changes.
    ahead = min(max(progress * (light.length + 8) - light.position, 0), 8) if light.length else 8
    piece = (layer, side, quarters, light.clockwise, ahead, 0)
    return [*(pose.at + normal * 0.502), 0.72, *east, *north, *light.colour, *piece]
