"""The shape and the velvet of the drawstring bag, and the ways of dice into it and out of it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from knotdice.stage.frame import die_pose
from knotdice.stage.layout import Bag, DieView, Mark, Shape
from knotdice.stage.props import Art, Prop
from knotdice.stage.space import Array, Point, rotation, shifted
from knotdice.stage.tracks import RATE, Pose, Track, lift

WIDTH, DEPTH = 1.66, 2.0  # That it covers, seen from the usual angle.
_LEAN = math.radians(48)  # Back from upright, so that its outline is a bag's from above and from in front.
_FOOT: Point = (0.0, 0.3, 0.72)
_MOUTH: Point = (0.0, 1.55, -0.5)
# Up its axis: the height, the radius, how deep its folds are, and the place in its picture.
_PROFILE = np.array(
    [
        (0.0, 0.0, 0.0, 1.0),
        (0.04, 0.36, 0.02, 0.93),
        (0.2, 0.66, 0.025, 0.84),
        (0.48, 0.8, 0.03, 0.72),
        (0.78, 0.74, 0.06, 0.6),
        (1.04, 0.53, 0.13, 0.48),
        (1.24, 0.27, 0.2, 0.37),
        (1.29, 0.24, 0.05, 0.34),
        (1.31, 0.29, 0.0, 0.32),
        (1.38, 0.29, 0.0, 0.28),
        (1.4, 0.24, 0.05, 0.26),
        (1.52, 0.33, 0.26, 0.19),
        (1.74, 0.52, 0.26, 0.1),
        (1.7, 0.46, 0.28, 0.07),
        (1.42, 0.0, 0.0, 0.0),
    ]
)
_ROUND, _FOLDS = 54, 9
_VELVET, _CORD, _INSIDE = (104, 18, 40), (214, 166, 66), (26, 4, 12)
_PLUMP_WITH, _THINNEST = 8, 0.55
_APART, _STAGGER = 1.25, 0.05


@dataclass(frozen=True)
class _Velvet(Art):
    """The bag unrolled, from its lining at the top to its foot, with a trefoil worked on its front."""

    def paint(self) -> Image.Image:
        return velvet()


@cache
def velvet() -> Image.Image:
    width, height = 1024, 512
    image = Image.new("RGB", (width, height), _VELVET)
    draw = ImageDraw.Draw(image)
    for top, bottom, colour in ((0, 0.066, _INSIDE), (0.07, 0.108, _CORD), (0.265, 0.335, _CORD)):
        draw.rectangle((0, top * height, width, bottom * height), colour)
    for x in range(0, width, 56):  # The twist of the cord.
        draw.line((x, 0.335 * height, x + 44, 0.265 * height), (140, 92, 24), 9)
    turn = np.linspace(0, math.tau, 120)
    across, up = np.sin(turn) + 2 * np.sin(2 * turn), 2 * np.cos(2 * turn) - np.cos(turn)
    trefoil = np.column_stack([width / 2 + 24 * across, 0.665 * height - 24 * up])
    draw.line(trefoil.ravel().tolist(), _CORD, 10, "curve")
    return image.filter(ImageFilter.GaussianBlur(1.2))


@cache
def _vertices(thickness: float) -> Array:
    """Round the middle of its underside. With few dice it sags."""
    height, radius, fold, down = (column[:, None] for column in _PROFILE.T)
    turn = np.linspace(-math.pi, math.pi, _ROUND + 1)[None]
    ripple = np.cos(_FOLDS * turn + 1.3 * np.sin(2 * turn) + 1.1 * height)
    reach = radius * (1 + fold * ripple)
    sag = np.where(height < 1.2, thickness, 1.0)
    upright = np.stack(np.broadcast_arrays(reach * np.sin(turn), height, reach * np.cos(turn) * sag), axis=-1)
    points = upright @ rotation((1, 0, 0), -_LEAN).T + _FOOT
    points[..., 1] = np.maximum(points[..., 1], 0.002)
    normals = np.cross(np.gradient(points, axis=1), np.gradient(points, axis=0))
    normals /= np.maximum(np.linalg.norm(normals, axis=-1, keepdims=True), 1e-9)
    # Velvet is dark in its folds and near the table, and pale where it turns away.
    shade = (1 + 1.5 * fold * ripple) * (0.45 + 0.55 * np.clip(points[..., 1] / 0.7, 0, 1))
    shade *= 0.92 + 0.5 * normals[..., 0] ** 2
    art = np.stack(np.broadcast_arrays(turn / math.tau + 0.5, down, shade), axis=-1)
    grid = np.concatenate([points, normals, art], axis=-1)
    corners = (grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[:-1, :-1], grid[1:, 1:], grid[1:, :-1])
    return np.stack(corners, axis=2).reshape(-1, grid.shape[-1])


@lru_cache(maxsize=4)
def _prop(at: Point, thickness: float) -> Prop:
    vertices = _vertices(thickness).copy()
    vertices[:, :3] += at
    return Prop(_Velvet(), vertices)


def prop_of(bag: Bag) -> Prop:
    plumpness = round(min(1.0, len(bag.dice) / _PLUMP_WITH) * 4) / 4
    return _prop(bag.at, _THINNEST + (1 - _THINNEST) * plumpness)


def shadow_of_bag(bag: Bag) -> Mark:
    return Mark(shifted(bag.at, 0.2, 0.005, 0.12), 2.2, 2.3, (0, 0, 0, 0.62), shape=Shape.BLOT)


def drawn_from(bag: Bag, numbers: Sequence[int]) -> dict[int, DieView]:
    """Those of the dice that were in it, as a handful over its mouth."""
    inside = {die.number: die for die in bag.dice}
    drawn = [inside[number] for number in numbers if number in inside]
    across = min(2, len(drawn))

    def place(index: int) -> Point:
        layer, (row, column) = index // 4, divmod(index % 4, 2)
        return shifted(
            shifted(bag.at, *_MOUTH), (column - (across - 1) / 2) * _APART, layer * _APART, row * _APART
        )

    return {die.number: die._replace(at=place(index), yaw=0.0) for index, die in enumerate(drawn)}


def ways_into(bag: Bag, starts: Mapping[int, Pose]) -> dict[int, Track]:
    """For those of the dice that are now in it: one after another, the highest first."""
    inside = [die for die in bag.dice if die.number in starts]
    inside.sort(key=lambda die: (-starts[die.number].at[1], math.dist(starts[die.number].at, bag.at)))
    ceiling = max((starts[die.number].at[1] for die in inside), default=0)
    tracks = {}
    for index, die in enumerate(inside):
        start = starts[die.number]
        end = Pose(die_pose(die._replace(at=shifted(bag.at, *_MOUTH))).at, start.rotation)
        track = lift(start, end, max(ceiling, _MOUTH[1]) + 1.1)
        tracks[die.number] = track._replace(delay=round(index * _STAGGER * RATE))
    return tracks
