"""How a hand lets go of dice over a tray: close together, spinning, and moving the same way."""

import math
from random import Random

import numpy as np

from knotdice.stage.space import Array, Point
from knotdice.stage.throwing.bodies import BOUNDING_RADIUS, Body
from knotdice.stage.throwing.tumble import GRAVITY

Spot = tuple[float, float]  # x and z, from the middle of the tray.

_LOWEST, _OVER_DICE = 1.7, 1.95  # The heights at which dice are let go.
_APART = 2 * BOUNDING_RADIUS + 0.06
# For each unit between their places, dice are this far apart: along the hand, across it, and on landing.
_HUDDLE, _ABREAST, _SCATTER = 0.72, 1.15, 0.9
_RUN, _ROLLING_ROOM = 1.3, 0.25  # How far they fly, and how far short of their places they land.
_IN_LINE, _REACH = 0.1, 0.45
_LANDING_HEIGHT, _LANDING_MARGIN = 0.72, 0.8


def release(
    places: list[Spot], resting: list[Spot], half: Spot, way: Spot, strength: float, rng: Random
) -> list[Body]:
    """A die for each place, in a tray of this half size. They are thrown roughly this `way`.

    As `strength` falls from 1 the throw is steeper and more spread, for a tray with things close by.
    """
    middle = np.mean(places, axis=0)
    offsets, room = np.array(places) - middle, np.array(half) - _LANDING_MARGIN
    spread, along = np.abs(offsets).max(axis=0), int(half[1] > half[0])
    huddle = np.full(2, _ABREAST)
    huddle[along] = 1 - (1 - _HUDDLE) * strength
    # Towards any dice that lie in the tray, so as not to come down on top of them.
    lean = np.array(way) + (4 * (np.mean(resting, axis=0) - middle) if resting else 0)
    heading = np.array(
        [math.copysign(rng.uniform(0.5, 1), part + rng.uniform(-0.5, 0.5)) for part in lean.tolist()]
    )
    heading *= np.sqrt(1 + spread) / np.linalg.norm(heading * np.sqrt(1 + spread))
    hand = middle - heading * (_RUN * strength + _ROLLING_ROOM)
    # A handful stays over its own tray, since the next may be having a throw too.
    hand = np.where(spread > _IN_LINE, _within(hand, room + _REACH - spread * huddle), hand)
    aim = _within(hand + heading * _RUN * strength, room - spread * _SCATTER)
    bodies: dict[int, Body] = {}
    # Those in front are lowest.
    for index in np.argsort(offsets @ -heading, kind="stable").tolist():
        offset = offsets[index]
        x, z = (hand + offset * huddle + (rng.uniform(-0.12, 0.12), rng.uniform(-0.12, 0.12))).tolist()
        y = (_OVER_DICE if resting else _LOWEST) + rng.uniform(0, 0.2)
        while any(math.dist((x, y, z), (body.x, body.y, body.z)) < _APART for body in bodies.values()):
            y += 0.1
        aim_x, aim_z = _within(aim + offset * _SCATTER + heading * rng.uniform(-0.2, 0.2), room).tolist()
        fall = (math.sqrt(1 + 2 * GRAVITY * (y - _LANDING_HEIGHT)) - 1) / GRAVITY
        velocity = ((aim_x - x) / fall, -1.0, (aim_z - z) / fall)
        turn = (rng.gauss(0, 1), rng.gauss(0, 1), rng.gauss(0, 1), rng.gauss(0, 1))
        bodies[index] = Body((x, y, z), turn, velocity, _spin(heading.tolist(), rng))
    return [bodies[index] for index in range(len(places))]


def _spin(heading: list[float], rng: Random) -> Point:
    """Dice roll off the fingers, and so turn forwards."""
    forwards = rng.uniform(11, 19)
    swivel = rng.choice((-1, 1)) * rng.uniform(4, 13)
    return (heading[1] * forwards + rng.gauss(0, 3), swivel, -heading[0] * forwards + rng.gauss(0, 3))


def _within(spot: Array, limits: Array) -> Array:
    limits = np.maximum(limits, 0)
    return np.asarray(np.minimum(limits, np.maximum(-limits, spot)))
