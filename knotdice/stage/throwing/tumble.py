"""Dice let go in a tray: they fall, bounce, knock against the rim and one another, and come to rest."""

from collections.abc import Sequence
from itertools import combinations
from math import copysign, hypot

import numpy as np

from knotdice.stage.space import BEVEL, Array, Point
from knotdice.stage.throwing.bodies import BOUNDING_RADIUS, CORE, INVERSE_INERTIA, Body, overlap
from knotdice.stage.tracks import RATE, Knock

GRAVITY = 100.0  # A sixth of the truth for dice of this size, which would be over too soon to follow.
_STEP = 1 / RATE
_FLOOR_RESTITUTION, _RIM_RESTITUTION, _DIE_RESTITUTION = 0.5, 0.6, 0.5
_FRICTION = 0.7  # Only the lining has friction, so that a die seldom stays propped against anything.
_SLIDING_DRAG, _SWIVEL_DRAG = 28.0, 100.0
_DAMPED_AFTER = 0.34  # Seconds. Bounce and friction then fade, so that no die keeps the table waiting.
_TOPPLING_TORQUE = 900.0
_SOFTEST_BOUNCE, _SOFTEST_KNOCK, _HARDEST_KNOCK = 1.5, 1.6, 16.0  # Speeds of impact.
_OVERHANG = 0.28  # A die may lean out this far over the rim, and no throw ever leaves the tray.
_TOUCHING = 0.012
_LEVEL = 0.999  # The cosine of the tilt at which a slow die is flat.
_KNOCK_SPACING = 0.04


class Tumble:
    """A rigid-body simulation of dice in a tray.

    The tray's middle is at the origin, and its sides lie along x and z. `rim` is their height.
    """

    def __init__(self, bodies: Sequence[Body], width: float, depth: float, rim: float) -> None:
        self.bodies = bodies
        self.seconds = 0.0
        self.deepest = 0.0  # The worst that any die has sunk into the rim or another.
        self.knocks: list[list[Knock]] = [[] for _ in bodies]
        self._half_width, self._half_depth = width / 2, depth / 2
        self._rim = rim
        self._record: list[float] = []
        self._note()

    def paths(self) -> tuple[Array, Array]:
        """Positions and rotations, by die and then by sample."""
        rows = np.array(self._record).reshape(-1, len(self.bodies), 4, 3).swapaxes(0, 1)
        return rows[:, :, 0], rows[:, :, 1:].swapaxes(2, 3)

    def step(self) -> int:
        """Move on by one sample. Gives the number of dice that moved."""
        self.seconds += _STEP
        liveliness = max(0.15, min(1.0, 1 - 5 * (self.seconds - _DAMPED_AFTER)))
        moving = [not body.is_still for body in self.bodies]
        for index, body in enumerate(self.bodies):
            if body.tips:
                body.vy -= GRAVITY * _STEP
                if liveliness < 1:
                    _topple(body, 1 - liveliness)
                body.move(_STEP)
                self._sound(index, "knock", _meet_floor(body, liveliness))
            elif moving[index]:
                _drag(body)
                body.move(_STEP)
        for (index, one), (second, other) in combinations(enumerate(self.bodies), 2):
            if (moving[index] or moving[second]) and (contact := overlap(one, other)):
                self.deepest = max(self.deepest, contact[0])
                self._sound(index, "clack", _meet_die(one, other, *contact))
                moving[index] = moving[second] = True
        for index, body in enumerate(self.bodies):
            if moving[index]:
                self._meet_rim(index, body.x, self._half_width, (-copysign(1, body.x), 0.0, 0.0))
                self._meet_rim(index, body.z, self._half_depth, (0.0, 0.0, -copysign(1, body.z)))
                body.y = max(body.y, body.reach(0, 1, 0)) if body.tips else 0.5
        self._note()
        return sum(moving)

    def _meet_rim(self, index: int, place: float, limit: float, inwards: Point) -> None:
        body = self.bodies[index]
        nx, _, nz = inwards
        if abs(place) + BOUNDING_RADIUS < limit or (not body.landed and body.vx * nx + body.vz * nz > 0):
            return  # It is far from the rim, or still coming in over it.
        depth = abs(place) + body.reach(*inwards) - limit
        if depth > 0 and body.tips:
            depth = max(depth - _OVERHANG, abs(place) + body.reach_below(-nx, -nz, self._rim) - limit)
        if depth > 0:
            self.deepest = max(self.deepest, depth)
            body.shift(depth, inwards)
            at = body.nearest(body.x - 4 * nx, body.y, body.z - 4 * nz)
            speed, give, torque = body.response(at, inwards)
            if speed < 0:
                body.push(
                    -speed * (1 + _RIM_RESTITUTION * (-speed > _SOFTEST_BOUNCE)) / give, inwards, torque
                )
                self._sound(index, "rim", -speed)

    def _sound(self, index: int, name: str, speed: float) -> None:
        knocks = self.knocks[index]
        if speed > _SOFTEST_KNOCK and not any(
            each.sound == name and self.seconds - each.seconds < _KNOCK_SPACING for each in knocks
        ):
            knocks.append(Knock(self.seconds, name, min(1.0, speed / _HARDEST_KNOCK) ** 0.8))

    def _note(self) -> None:
        for body in self.bodies:
            first, second, third = body.axes
            self._record += (body.x, body.y, body.z, *first, *second, *third)


def _drag(body: Body) -> None:
    speed = hypot(body.vx, body.vz)
    left = max(0.0, 1 - _SLIDING_DRAG * _STEP / speed) if speed else 0.0
    body.vx *= left
    body.vz *= left
    body.wy = copysign(max(0.0, abs(body.wy) - _SWIVEL_DRAG * _STEP), body.wy)


def _topple(body: Body, strength: float) -> None:
    """Help a tired die over onto its nearest face. Left alone, it may teeter or lean for a long time."""
    x, y, z = max(body.axes, key=lambda axis: abs(axis[1]))
    pull = copysign(_TOPPLING_TORQUE * strength * _STEP, y)
    body.wx -= z * pull
    body.wz += x * pull


def _low_corners(body: Body) -> list[Point]:
    """The corners that touch the floor, from the die's centre."""
    (ax, ay, az), (bx, by, bz), (cx, cy, cz) = body.axes
    corners = []
    for b, c in ((CORE, CORE), (CORE, -CORE), (-CORE, CORE), (-CORE, -CORE)):
        y = CORE * ay + b * by + c * cy
        if body.y - abs(y) - BEVEL < _TOUCHING:
            down = -1.0 if y > 0 else 1.0
            x, z = CORE * ax + b * bx + c * cx, CORE * az + b * bz + c * cz
            corners.append((x * down, -abs(y) - BEVEL, z * down))
    return corners


def _meet_floor(body: Body, liveliness: float) -> float:
    """Gives the speed of the impact. This is most of a throw's work, so the sums are written out."""
    height = body.reach(0, 1, 0)
    if body.y > height + _TOUCHING:
        return 0.0
    body.y, body.landed = max(body.y, height), True
    vx, vy, vz, wx, wy, wz = body.vx, body.vy, body.vz, body.wx, body.wy, body.wz
    corners = _low_corners(body)
    impacts = [wx * z - wz * x - vy for x, _, z in corners]
    for _ in range(2 if len(corners) == 1 else 3):
        for (x, y, z), impact in zip(corners, impacts, strict=True):
            rebound = _FLOOR_RESTITUTION * liveliness * impact if impact > _SOFTEST_BOUNCE else 0.0
            lift = (rebound - vy - wz * x + wx * z) / (1 + INVERSE_INERTIA * (x * x + z * z))
            if lift > 0:
                vy, wx, wz = vy + lift, wx - INVERSE_INERTIA * lift * z, wz + INVERSE_INERTIA * lift * x
                slip_x, slip_z = vx + wy * z - wz * y, vz + wx * y - wy * x
                most = 1 / (1 + INVERSE_INERTIA * (x * x + y * y + z * z))
                share = min(most, _FRICTION * liveliness * lift / (hypot(slip_x, slip_z) + 1e-9))
                push_x, push_z = -slip_x * share, -slip_z * share
                vx, vz = vx + push_x, vz + push_z
                wx += INVERSE_INERTIA * y * push_z
                wy += INVERSE_INERTIA * (z * push_x - x * push_z)
                wz -= INVERSE_INERTIA * y * push_x
    body.vx, body.vy, body.vz, body.wx, body.wy, body.wz = vx, vy, vz, wx, wy, wz
    if hypot(wx, wz, 2 * vy) < 3.5 and max(abs(axis[1]) for axis in body.axes) > _LEVEL:
        body.lie_flat()
    return max(impacts, default=0.0)


def _meet_die(one: Body, other: Body, depth: float, way: Point, at: Point) -> float:
    """Gives the speed of the impact."""
    # A die that lies flat cannot be pressed into the floor, so the other makes all the room that way.
    mobility = (2 - way[1] ** 2 * (2 - one.tips - other.tips)) or 1.0
    one.shift(depth / mobility, way)
    other.shift(-depth / mobility, way)
    (speed, give, torque), (others_speed, others_give, others_torque) = (
        one.response(at, way),
        other.response(at, way),
    )
    closing = others_speed - speed
    if closing > 0:
        impulse = closing * (1 + _DIE_RESTITUTION * (closing > _SOFTEST_BOUNCE)) / (give + others_give)
        one.push(impulse, way, torque)
        other.push(-impulse, way, others_torque)
    return closing
