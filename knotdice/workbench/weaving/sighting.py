"""Whether the cross at a clash can be seen, and an angle from which it can."""

import math
from collections.abc import Collection
from itertools import product

import numpy as np

from knotdice.core.board import STEPS
from knotdice.core.build import Position
from knotdice.core.solid import Rim
from knotdice.stage.space import Array, Ray
from knotdice.table.solids import STACK_PITCH, STACK_YAW, Aim, Stand

_NEAR_THE_SIDE = 0.4  # Of a face, from its middle.
_EDGE_ON, _WELL_SEEN = 0.25, 0.45  # Cosines of the angle between a face's normal and the way to the eye.
_PITCHES = (STACK_PITCH, math.radians(60), math.radians(12), math.radians(85))
_YAWS = tuple(quarter * math.pi / 2 + by for quarter in range(4) for by in (-STACK_YAW, 0, STACK_YAW))
_FAR_OFF = 40


def _spot(rim: Rim, stand: Stand) -> Array:
    across, down = STEPS[rim[1]]
    return np.array(stand.spot(Aim(rim[0], across * _NEAR_THE_SIDE, -down * _NEAR_THE_SIDE), 0.5))


def is_in_sight(
    rim: Rim, stand: Stand, dice: Collection[Position], eye: Array, least: float = _EDGE_ON
) -> bool:
    """It faces the eye, and none of these dice is in the way."""
    way = _spot(rim, stand) - eye
    way /= np.linalg.norm(way)
    if -float(way @ stand.direction(rim[0].view.normal)) < least:
        return False
    aim = stand.aim(Ray(eye, way), dice)
    return aim is not None and aim.face == rim[0]


def angle_on(
    rim: Rim, stand: Stand, dice: Collection[Position], heading: float
) -> tuple[float, float] | None:
    """A yaw, as near to the heading as will do, and a pitch."""
    for pitch, yaw in product(_PITCHES, sorted(_YAWS, key=lambda yaw: -math.cos(yaw - heading))):
        back = np.array([math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)])
        if is_in_sight(rim, stand, dice, _spot(rim, stand) + _FAR_OFF * back, _WELL_SEEN):
            return (yaw, pitch)
    return None
