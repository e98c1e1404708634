"""Which pixels the things of a frame may cover, and so which regions a change of them touches."""

from typing import NamedTuple

import numpy as np

from knotdice.stage.camera import Camera
from knotdice.stage.frame import Frame
from knotdice.stage.space import TO_LAMP, Array

_MARGIN = 2  # Pixels.
_CREASE = 1.12  # A die darkens its neighbours a little beyond its own radius.
# Where the lamp throws a point on the table, and how far a shadow is blurred. These follow `shadow.vert`.
_FLATTEN = np.array([(1, 0), -TO_LAMP[::2] / TO_LAMP[1], (0, 1)])
_LEAST_BLUR, _BLUR_BY_HEIGHT = 0.24, 0.13
_TO_EDGES = np.kron(np.eye(3), _FLATTEN)  # From a die's axes.
_TO_REACH = np.tile(np.eye(2) / 2, (3, 1))
_NO_BOUNDS = np.zeros((0, 4))


class Region(NamedTuple):
    """A rectangle of pixels, from the bottom left."""

    left: int
    bottom: int
    right: int
    top: int

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.top - self.bottom)

    @property
    def box(self) -> tuple[int, int, int, int]:
        return (self.left, self.bottom, self.right - self.left, self.top - self.bottom)

    def joined(self, other: "Region | None") -> "Region":
        if other is None:
            return self
        return Region(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class Coverage:
    """The pixels that things may cover, in one view.

    Bounds are left, bottom, minus right and minus top, so that the least of two holds both.
    """

    def __init__(self, camera: Camera, size: tuple[int, int]) -> None:
        self._size = size
        x, y, _, depth = camera.matrix.T
        across, up = (x + depth) * size[0] / 2, (y + depth) * size[1] / 2
        planes = np.array([across, up, -across, -up, depth]).T  # Each side is one over the last.
        self._offsets = planes[3]
        # A sphere is held by a cube that faces the camera: for each side, a near corner and a far one.
        right, above, back = camera.axes
        outwards = np.array([-right, -above, right, above, 0 * above])
        self._spheres = np.array(
            [[*planes[:3], (planes[:3].T * (outwards + way * back)).sum(axis=1)] for way in (1, -1)]
        )
        east, south = planes[0], planes[2]
        self._rectangles = np.array([[east, south, x * east, z * south] for x in (-1, 1) for z in (-1, 1)])
        self._known: dict[int, tuple[Array, Array]] = {}  # By batch: the rows last met, and their bounds.

    def changes(self, old: Frame, new: Frame, region_cost: float) -> list[Region]:
        """They are joined wherever one draw would be quicker than two. One more costs as so many pixels."""
        boxes: list[list[float]] = []
        for batch, (before, now) in enumerate(zip(old, new, strict=True)):
            if before is not now:
                for rows, changed in zip((before, now), _differing(before, now), strict=True):
                    boxes += self._of_batch(batch, rows)[changed].tolist()
        return _merged(boxes, self._size, region_cost)

    def within(self, frame: Frame, regions: list[Region]) -> list[Frame]:
        """For each region, the part of the frame that may show in it."""
        bounds = np.concatenate([self._of_batch(batch, rows) for batch, rows in enumerate(frame)])
        parts = []
        for left, bottom, right, top in regions:
            touches, start, own = all_four(bounds < (right, top, -left, -bottom)), 0, []
            for rows in frame:
                own.append(rows.compress(touches[start : start + len(rows)], 0) if len(rows) else rows)
                start += len(rows)
            parts.append(Frame(*own))
        return parts

    def _of_batch(self, batch: int, rows: Array) -> Array:
        """The first batch is the dice. Their bounds take in their shadows, and all in between."""
        known = self._known.get(batch)
        if known and known[0] is rows:
            return known[1]
        if not len(rows):
            bounds = _NO_BOUNDS
        elif batch:
            bounds = self._bounds(rows[:, :4] @ self._spheres)
        else:
            reach = np.abs(rows[:, 4:13] @ _TO_EDGES) @ _TO_REACH + (
                _LEAST_BLUR + _BLUR_BY_HEIGHT * rows[:, 1:2]
            )
            shadows = np.concatenate([rows[:, :3] @ _FLATTEN, reach], axis=1) @ self._rectangles
            bounds = self._bounds(np.concatenate([rows[:, :4] * (1, 1, 1, _CREASE) @ self._spheres, shadows]))
        self._known[batch] = (rows, bounds)
        return bounds

    def _bounds(self, corners: Array) -> Array:
        """They are by corner, thing and plane."""
        corners += self._offsets
        depths = corners[..., 4:]
        bounds: Array = (corners[..., :4] / np.maximum(depths, 1e-3)).min(axis=0) - _MARGIN
        if depths.min() <= 1e-3:
            bounds[(depths[..., 0] <= 1e-3).any(axis=0)] = (0, 0, -self._size[0], -self._size[1])
        return bounds


def all_four(truths: Array) -> Array:
    """For each row of four. This is several times as quick as `all`."""
    return np.asarray(truths.view("u4")[:, 0] == 0x01010101)


def _differing(old: Array, new: Array) -> tuple[Array, Array]:
    """Which rows of each are not in the other."""
    if len(old) == len(new):
        changed = np.asarray((old != new).any(axis=1))
        return changed, changed
    before, now = (rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel().tolist() for rows in (old, new))
    both = set(before).intersection(now)
    return np.array([row not in both for row in before], bool), np.array(
        [row not in both for row in now], bool
    )


def _merged(boxes: list[list[float]], size: tuple[int, int], region_cost: float) -> list[Region]:
    apart: list[tuple[int, int, int, int]] = []
    width, height = size
    for x, y, minus_x, minus_y in boxes:
        for x0, y0, x1, y1 in apart:
            if x0 <= x and y0 <= y and -minus_x <= x1 and -minus_y <= y1:
                break
        else:
            box = (
                max(0, int(x)),
                max(0, int(y)),
                min(width, 1 - int(minus_x)),
                min(height, 1 - int(minus_y)),
            )
            if box[0] < box[2] and box[1] < box[3]:
                _add(apart, box, region_cost)
    return [Region(*each) for each in apart]


def _add(apart: list[tuple[int, int, int, int]], box: tuple[int, int, int, int], region_cost: float) -> None:
    left, bottom, right, top = box
    for other in apart:
        x0, y0, x1, y1 = other
        both = (min(left, x0), min(bottom, y0), max(right, x1), max(top, y1))
        areas = (right - left) * (top - bottom) + (x1 - x0) * (y1 - y0)
        if (both[2] - both[0]) * (both[3] - both[1]) < areas + region_cost:
            apart.remove(other)
            _add(apart, both, region_cost)
            return
    apart.append(box)
