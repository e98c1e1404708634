"""Points, rays and rotations. One unit is one die; x runs east, y up and z south."""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Point: TypeAlias = tuple[float, float, float]

UP: Point = (0.0, 1.0, 0.0)
TO_LAMP = np.array([-0.5, 0.84, 0.16]) / np.linalg.norm([-0.5, 0.84, 0.16])
BEVEL = 0.055
_UNTURNED = np.eye(3)


class Rect(NamedTuple):
    """Part of the window, from its top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x + self.width / 2, self.y + self.height / 2)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


class Ray(NamedTuple):
    """A half-line in space, such as the one under the pointer."""

    origin: Array
    direction: Array

    def meets_plane(self, point: ArrayLike, normal: ArrayLike = UP) -> Array | None:
        slope = float(self.direction @ np.asarray(normal))
        if abs(slope) < 1e-6:
            return None
        distance = float((np.asarray(point) - self.origin) @ np.asarray(normal)) / slope
        return self.origin + distance * self.direction if distance > 0 else None

    def first_cube(self, centres: Array, rotations: Array) -> tuple[int, Array] | None:
        """The nearest unit cube that the ray hits, and where."""
        if not len(centres):
            return None
        origins = np.einsum("nij,ni->nj", rotations, self.origin - centres)
        directions = np.einsum("nij,i->nj", rotations, self.direction)
        directions[np.abs(directions) < 1e-9] = 1e-9
        low, high = (-0.5 - origins) / directions, (0.5 - origins) / directions
        enters, leaves = np.minimum(low, high).max(axis=1), np.maximum(low, high).min(axis=1)
        distances = np.where((enters <= leaves) & (enters > 0), enters, np.inf)
        index = int(distances.argmin())
        return (index, self.origin + distances[index] * self.direction) if distances[index] < np.inf else None


def point(values: ArrayLike) -> Point:
    x, y, z = np.asarray(values, float).tolist()
    return (x, y, z)


def shifted(at: Point, x: float = 0, y: float = 0, z: float = 0) -> Point:
    return (at[0] + x, at[1] + y, at[2] + z)


def yawed(at: Point, yaw: float) -> Point:
    """Turned about the upright axis, anticlockwise as seen from above."""
    cos, sin = math.cos(yaw), math.sin(yaw)
    return (at[0] * cos + at[2] * sin, at[1], at[2] * cos - at[0] * sin)


def rotation(axis: ArrayLike, angles: ArrayLike) -> Array:
    """Right-handed rotation matrices, for column vectors, about one unit axis by one angle or many."""
    x, y, z = np.asarray(axis, float).tolist()
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    angle = np.asarray(angles, float)[..., None, None]
    return np.asarray(_UNTURNED + np.sin(angle) * cross + (1 - np.cos(angle)) * (cross @ cross))


def turning(start: Array, end: Array, progress: Array) -> Array:
    """The rotations on the shortest way from one to another."""
    change = end @ start.T
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = change.tolist()
    cos, axis = min(1.0, max(-1.0, (xx + yy + zz - 1) / 2)), np.array([zy - yz, xz - zx, yx - xy])
    if math.hypot(*axis) < 1e-6:
        # At a half turn the axis is in the symmetric part. At no turn any axis serves.
        symmetric = change + _UNTURNED
        axis = symmetric[symmetric.diagonal().argmax()]
    turns = rotation(axis / math.hypot(*axis), math.acos(cos) * progress)
    return np.asarray(turns.reshape(-1, 3) @ start).reshape(turns.shape)


def resting_height(rotations: Array) -> Array:
    """How high a die's centre is when its lowest point touches the table."""
    return np.asarray((0.5 - BEVEL) * np.abs(rotations[..., 1, :]).sum(axis=-1) + BEVEL)


def ease(values: ArrayLike, start: float = 0.0, end: float = 1.0) -> Array:
    t = np.minimum(np.maximum((np.asarray(values, float) - start) / (end - start), 0), 1)
    return np.asarray(t * t * (3 - 2 * t))


def eased(value: float, start: float, end: float) -> float:
    """The same for one number, for which numpy is slow."""
    t = min(max((value - start) / (end - start), 0.0), 1.0)
    return t * t * (3 - 2 * t)
