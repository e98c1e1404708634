"""Which pixels the things of a frame may cover, and so which regions a change of them touches."""

from typing import NamedTuple

import numpy as np

from knotdice.stage.camera import Camera
from knotdice.stage.frame import Frame
from knotdice.stage.space import TO_LAMP, Array

_MARGIN = 2  # Pixels.
# From a die's centre to the sphere round its shadow. The sizes follow `shadow.vert`.
_TO_SHADOW = np.array(
    [(1, 0, 0, 0), (-TO_LAMP[0] / TO_LAMP[1], 0, -TO_LAMP[2] / TO_LAMP[1], 0.15), (0, 0, 1, 0)]
)
_LEAST_SHADOW = np.array((0, 0, 0, 1.3))
_NO_BOUNDS = np.zeros((0, 4))
_ALL_FOUR = 0x01010101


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
        sides = np.array([(x + depth) * size[0] / 2, (y + depth) * size[1] / 2])
        # A sphere is bounded by its cube's corners: for each side, a near one and a far one.
        right, up, back = camera.axes
        outwards = (-right, -up, right, up, 0 * up)
        planes = [
            (*plane[:3], plane[:3] @ (out + way * back), plane[3])
            for way in (1, -1)
            for plane, out in zip((*sides, *-sides, depth), outwards, strict=True)
        ]
        self._planes, self._offsets = np.array(planes).T[:4], np.array(planes).T[4]
        self._known: dict[int, tuple[Array, Array]] = {}  # By batch: the rows last met, and their bounds.

    def changes(self, old: Frame, new: Frame, region_cost: float) -> list[Region]:
        """They are joined wherever one draw would be quicker than two. One more costs as so many pixels."""
        boxes: list[list[float]] = []
        for batch, (before, now) in enumerate(zip(old, new, strict=True)):
            if before is not now:
                for rows, changed in zip((before, now), _differing(before, now), strict=True):
                    boxes += self._of_batch(batch, rows)[-len(rows) :][changed].tolist()
        return _merged(boxes, self._size, region_cost)

    def within(self, frame: Frame, regions: list[Region]) -> list[tuple[Frame, Array]]:
        """For each region, the part of the frame that may show in it, and the dice whose shadows may."""
        bounds = np.concatenate([self._of_batch(batch, rows) for batch, rows in enumerate(frame)])
        parts = []
        for left, bottom, right, top in regions:
            touches, start, own = (bounds < (right, top, -left, -bottom)).view("u4")[:, 0] == _ALL_FOUR, 0, []
            for rows in (frame.dice, *frame):
                own.append(rows.compress(touches[start : start + len(rows)], 0) if len(rows) else rows)
                start += len(rows)
            parts.append((Frame(own[0], *own[2:]), own[1]))
        return parts

    def _of_batch(self, batch: int, rows: Array) -> Array:
        """The first batch is the dice. After their own bounds come those that take in their shadows."""
        known = self._known.get(batch)
        if known and known[0] is rows:
            return known[1]
        if not len(rows):
            bounds = _NO_BOUNDS
        elif batch:
            bounds = self._of_spheres(rows[:, :4])
        else:
            bounds = self._of_spheres(np.concatenate([rows[:, :4], rows[:, :3] @ _TO_SHADOW + _LEAST_SHADOW]))
            # On its way down to the table, a shadow may fall on other dice.
            np.minimum(bounds[: len(rows)], bounds[len(rows) :], out=bounds[len(rows) :])
        self._known[batch] = (rows, bounds)
        return bounds

    def _of_spheres(self, spheres: Array) -> Array:
        corners = spheres @ self._planes + self._offsets
        depths = np.maximum(corners[:, 4::5], 1e-3)
        bounds: Array = np.minimum(corners[:, :4] / depths[:, :1], corners[:, 5:9] / depths[:, 1:]) - _MARGIN
        bounds[corners[:, 4] <= 1e-3] = (0, 0, -self._size[0], -self._size[1])
        return bounds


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
