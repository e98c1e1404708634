"""One moment of the table, as the rows of numbers that the shaders take.

Every row begins with a centre and a radius that holds the thing, so that changes can be found on the screen.
"""

from array import array
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from operator import mul
from struct import Struct
from typing import NamedTuple

import numpy as np

from knotdice.core.cube import NET, ROTATIONS, Orientation, View, shown
from knotdice.core.faces import FACE_OF, Side
from knotdice.stage.curves import span
from knotdice.stage.finishes import MAKES
from knotdice.stage.layout import Colour, DieView, Ground, LitPiece, Mark, Shape, TokenView
from knotdice.stage.space import UP, Array, Point, rotation, shifted, yawed
from knotdice.stage.tracks import Pose

SOLID_COLUMNS, MARK_COLUMNS, LIGHT_COLUMNS, GROUND_COLUMNS = 20, 24, 20, 20
SHAPE_COLUMN, FINISH_COLUMN = 20, 11
SOLID_RADIUS = 0.87
_pack_solid = Struct(f"{SOLID_COLUMNS}f").pack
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


def from_bytes(rows: bytes, columns: int) -> Array:
    return np.frombuffer(rows, "f4").reshape(-1, columns)


@cache
def _matrix(orientation: Orientation) -> Array:
    return np.array(ROTATIONS[orientation], float)


@lru_cache(maxsize=1024)
def die_pose(die: DieView) -> Pose:
    upright = _matrix(die.orientation)
    return Pose(np.array(die.at, float), rotation(UP, die.yaw) @ upright if die.yaw else upright)


@lru_cache(maxsize=256)
def token_pose(token: TokenView) -> Pose:
    centre = np.array(shifted(token.at, y=token.height / 2))
    return Pose(centre, np.eye(3) if token.face_up else np.diag([1.0, -1.0, -1.0]))


def solid_row(
    pose: Pose, colour: Colour, opacity: float = 1.0, seed: int = 0, size: float | Point = 1.0
) -> bytes:
    """Centre and radius, the three axes, a colour, the opacity, and where its marbling comes from."""
    axes = (pose.rotation if size == 1 else pose.rotation * size).T.ravel().tolist()
    stone = (seed * 0.618 % 1, seed * 0.382**0.5 % 1)
    return _pack_solid(*pose.at.tolist(), SOLID_RADIUS, *axes, *colour, opacity, *stone)


def die_row(die: DieView, pose: Pose, size: float = 1.0) -> bytes:
    return solid_row(pose, die.tint, die.opacity, die.number, max(size, 0.01))


@lru_cache(maxsize=1024)
def resting_row(die: DieView) -> bytes:
    return die_row(die, die_pose(die))


def token_rows(token: TokenView, pose: Pose) -> tuple[bytes, bytes]:
    """Its own, and that of the mark which is its shadow."""
    (x, y, z), width = pose.at.tolist(), 1.02 * token.size
    floor = min(y - token.height / 2, token.at[1])
    shadow = Mark((x + 0.06, floor + 0.006, z - 0.02), width, width, (0, 0, 0, 0.6), shape=Shape.BLOT)
    return solid_row(pose, token.colour, size=(token.size, token.size * token.stretch, token.size)), mark_row(
        shadow
    )


@lru_cache(maxsize=256)
def resting_token_rows(token: TokenView) -> tuple[bytes, bytes]:
    return token_rows(token, token_pose(token))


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
    in_order = sorted(grounds, key=lambda each: (-each.at[1], each.finish))
    return np.array(list(map(_ground_row, in_order)), "f4").reshape(-1, GROUND_COLUMNS)


def _ground_row(ground: Ground) -> list[float]:
    make = MAKES[ground.finish]._replace(rise=ground.rim)
    east_x, _, east_z = yawed((1, 0, 0), ground.yaw)
    width, height = ground.width / 2, ground.height / 2
    radius = (width**2 + height**2) ** 0.5 + 1.5 * (make.border + make.rise + make.drop) + 0.2
    return [*ground.at, radius, east_x, east_z, width, height, *ground.tint[:3], ground.finish, *make]


@cache
def _piece_on_cube(orientation: Orientation, view: View, side: Side) -> tuple[float, ...]:
    """The axes and layer of the face that a view sees, and a piece's side and span in that face's own art."""
    layer, glyph, home = _LAYERS[FACE_OF[shown(orientation, view)]]
    towards = [each * (1 if side < Side.S else -1) for each in (view.north, view.east)[side % 2]]
    own = [sum(map(mul, column, towards)) for column in zip(*ROTATIONS[orientation], strict=True)]
    north, east = (sum(map(mul, axis, own)) for axis in (home.north, home.east))
    own_side = Side([north, east, -north, -east].index(1))
    return (*home.normal, *home.east, *home.north, layer, own_side, span(glyph, own_side))


@lru_cache(maxsize=4096)
def _light_on_cube(light: LitPiece, orientation: Orientation) -> bytes:
    """Its row but for the centre, with the axes of its face on the cube, and its place in its strand."""
    *axes, layer, side, quarters = _piece_on_cube(orientation, light.view, light.over_side)
    pace, start = (light.length + 8, -light.position) if light.length else (0, 8)
    piece = (layer, side, quarters, light.clockwise, start, pace)
    return array("f", [0, *axes, *light.colour, *piece]).tobytes()


class LightRows:
    """The rows of a layout's lights, for any moment."""

    def __init__(
        self, lights: Sequence[LitPiece], dice: Sequence[DieView], ghosts: Sequence[DieView]
    ) -> None:
        self._index = {die.number: at for at, die in enumerate(dice)}
        on_ghosts, solids = {die.number: at for at, die in enumerate(ghosts, len(dice))}, [*dice, *ghosts]
        owners = [(on_ghosts if light.is_on_ghost else self._index)[light.die] for light in lights]
        orientations = [solids[owner].orientation for owner in owners]
        self._on_cubes = from_bytes(b"".join(map(_light_on_cube, lights, orientations)), LIGHT_COLUMNS)
        self._owners, self._poses = np.array(owners, int), [die_pose(die) for die in solids]
        self._at_rest = self._placed(self._poses)
        self._last: tuple[float, Array] | None = None

    def at(self, progress: float, away: Mapping[int, Pose]) -> Array:
        """`progress` runs from 0 to 1 as the light runs along its strand. Dice rest unless they are away."""
        if self._last and self._last[0] == progress and not away:
            return self._last[1]
        poses = self._poses.copy()
        for number, pose in away.items():
            poses[self._index[number]] = pose
        placed = self._placed(poses) if away else self._at_rest.copy()
        # How far the head of the light is past each piece's start, in pieces. Far behind it, nothing changes.
        ahead = self._on_cubes[:, -2] + progress * self._on_cubes[:, -1]
        placed[:, -2], placed[:, -1] = np.minimum(np.maximum(ahead, 0), 8), 0
        self._last = None if away else (progress, placed)
        return placed

    def _placed(self, poses: list[Pose]) -> Array:
        centres, rotations = (np.array(each).take(self._owners, 0) for each in zip(*poses, strict=True))
        placed = self._on_cubes.copy()
        axes = (placed[:, 1:10].reshape(-1, 3, 3) @ rotations.transpose(0, 2, 1)).reshape(-1, 9)
        placed[:, :3], placed[:, 3], placed[:, 4:10] = centres + axes[:, :3] * 0.502, 0.72, axes[:, 3:]
        return placed
