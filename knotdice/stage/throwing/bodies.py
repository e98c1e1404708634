"""A die as a rigid body: how it moves, and where it touches another.

This is in plain floats, because for a handful of dice they are several times quicker than numpy.
"""

from math import sqrt
from typing import TypeAlias

from knotdice.stage.space import BEVEL, Point

Quaternion: TypeAlias = tuple[float, float, float, float]

CORE = 0.5 - BEVEL  # A die is a cube of this half width, padded all round by its bevel.
BOUNDING_RADIUS = CORE * sqrt(3) + BEVEL
INVERSE_INERTIA = 6.0  # One over a cube's moment of inertia, which is the same about every axis.
_CONTACT_MARGIN = 0.015  # Dice are kept this far apart, so that rounding never leaves them overlapping.


class Body:
    """A rigid cube of unit mass.

    `tips` is 1 while it tumbles. Once it lies flat it is 0, and the die can only slide and swivel.
    """

    __slots__ = ("axes", "landed", "quaternion", "tips", "vx", "vy", "vz", "wx", "wy", "wz", "x", "y", "z")

    def __init__(
        self, at: Point, quaternion: Quaternion, velocity: Point = (0, 0, 0), spin: Point = (0, 0, 0)
    ) -> None:
        self.x, self.y, self.z = at
        self.vx, self.vy, self.vz = velocity
        self.wx, self.wy, self.wz = spin
        self.tips = 1.0 if any(velocity) else 0.0
        self.landed = not self.tips
        self._orient(*quaternion)

    @property
    def is_still(self) -> bool:
        return not (self.tips or self.vx or self.vz or self.wy)

    def move(self, seconds: float) -> None:
        self.x += self.vx * seconds
        self.y += self.vy * seconds
        self.z += self.vz * seconds
        half = seconds / 2
        self._turn_by(1.0, self.wx * half, self.wy * half, self.wz * half)

    def lie_flat(self) -> None:
        x, y, z = max(self.axes, key=lambda axis: abs(axis[1]))
        sign = 1.0 if y > 0 else -1.0
        self._turn_by(1 + y * sign, -z * sign, 0.0, x * sign)
        self.y, self.tips = 0.5, 0.0
        self.vy = self.wx = self.wz = 0.0

    def reach(self, x: float, y: float, z: float) -> float:
        """How far it extends from its centre in a direction."""
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = self.axes
        spread = abs(ax * x + ay * y + az * z) + abs(bx * x + by * y + bz * z) + abs(cx * x + cy * y + cz * z)
        return CORE * spread + BEVEL

    def reach_below(self, x: float, z: float, height: float) -> float:
        """How far the part of it that is below a height extends, in a level direction."""
        # That part lies behind each plane which touches the die, and the closest such plane holds an edge.
        least = self.reach(x, 0, z)
        for ax, ay, az in self.axes:
            if abs(ay) > 0.01 and (slope := (ax * x + az * z) / ay) > 0:
                padding = BEVEL * (sqrt(1 + slope * slope) - 1)
                least = min(least, self.reach(x, -slope, z) + padding + slope * (height - self.y))
        return least

    def nearest(self, x: float, y: float, z: float) -> Point:
        """Its nearest point to another."""
        dx, dy, dz = x - self.x, y - self.y, z - self.z
        x, y, z = self.x, self.y, self.z
        for ax, ay, az in self.axes:
            along = dx * ax + dy * ay + dz * az
            along = CORE if along > CORE else -CORE if along < -CORE else along
            x, y, z = x + ax * along, y + ay * along, z + az * along
        return x, y, z

    def response(self, at: Point, normal: Point) -> tuple[float, float, Point]:
        """A point's speed along a normal, what a unit push there adds to that, and the push's torque."""
        rx, ry, rz = at[0] - self.x, at[1] - self.y, at[2] - self.z
        nx, ny, nz = normal
        tx, ty, tz = ry * nz - rz * ny, rz * nx - rx * nz, rx * ny - ry * nx
        speed = self.vx * nx + self.vy * ny + self.vz * nz + self.wx * tx + self.wy * ty + self.wz * tz
        level = nx * nx + nz * nz + INVERSE_INERTIA * ty * ty
        return speed, level + self.tips * (ny * ny + INVERSE_INERTIA * (tx * tx + tz * tz)), (tx, ty, tz)

    def push(self, impulse: float, normal: Point, torque: Point) -> None:
        tipping = impulse * self.tips
        self.vx += impulse * normal[0]
        self.vy += tipping * normal[1]
        self.vz += impulse * normal[2]
        self.wx += tipping * INVERSE_INERTIA * torque[0]
        self.wy += impulse * INVERSE_INERTIA * torque[1]
        self.wz += tipping * INVERSE_INERTIA * torque[2]

    def shift(self, distance: float, normal: Point) -> None:
        self.x += distance * normal[0]
        self.y += distance * normal[1] * self.tips
        self.z += distance * normal[2]

    def _turn_by(self, a: float, b: float, c: float, d: float) -> None:
        w, x, y, z = self.quaternion
        self._orient(
            a * w - b * x - c * y - d * z,
            a * x + b * w + c * z - d * y,
            a * y - b * z + c * w + d * x,
            a * z + b * y - c * x + d * w,
        )

    def _orient(self, w: float, x: float, y: float, z: float) -> None:
        size = sqrt(w * w + x * x + y * y + z * z)
        w, x, y, z = w / size, x / size, y / size, z / size
        self.quaternion: Quaternion = (w, x, y, z)
        self.axes: tuple[Point, Point, Point] = (
            (1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)),
            (2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)),
            (2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)),
        )


def overlap(one: Body, other: Body) -> tuple[float, Point, Point] | None:
    """By separating axes: how deeply two dice overlap, the normal out for the first, and where they touch."""
    dx, dy, dz = one.x - other.x, one.y - other.y, one.z - other.z
    if dx * dx + dy * dy + dz * dz > 4 * BOUNDING_RADIUS * BOUNDING_RADIUS:
        return None
    least, way = 2.0, (0.0, 1.0, 0.0)
    for body, rest in ((one, other), (other, one)):
        for x, y, z in body.axes:
            depth = 0.5 + rest.reach(x, y, z) + _CONTACT_MARGIN - abs(dx * x + dy * y + dz * z)
            if depth <= 0:
                return None
            if depth < least:
                least, way = depth, (x, y, z)
    # Tilted dice can also pass edge by edge.
    for ax, ay, az in one.axes if one.tips or other.tips else ():
        for bx, by, bz in other.axes:
            x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
            size = sqrt(x * x + y * y + z * z)
            if size > 0.2:
                x, y, z = x / size, y / size, z / size
                depth = (
                    one.reach(x, y, z)
                    + other.reach(x, y, z)
                    + _CONTACT_MARGIN
                    - abs(dx * x + dy * y + dz * z)
                )
                if depth <= 0:
                    return None
                if depth < least:
                    least, way = depth, (x, y, z)
    if dx * way[0] + dy * way[1] + dz * way[2] < 0:
        way = (-way[0], -way[1], -way[2])
    at = (other.x + dx / 2, other.y + dy / 2, other.z + dz / 2)
    for _ in range(2):
        at = one.nearest(*other.nearest(*at))
    return least, way, at
