"""The ways in which one die or token can travel from one pose to another."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from knotdice.stage.space import UP, Array, Point, ease, resting_height, rotation, turning

RATE = 120  # Samples a second.
SLIDE_SECONDS = 0.3
THROW_SECONDS = 0.88
# When a thrown die hits the table, as fractions of the throw. It tips flat after the last.
_CONTACTS = (0.42, 0.65, 0.79)
_FLAT = 0.91


class Pose(NamedTuple):
    at: Array
    rotation: Array

    def matches(self, other: "Pose") -> bool:
        return bool(np.abs(self.at - other.at).max() + np.abs(self.rotation - other.rotation).max() < 1e-6)


class Track(NamedTuple):
    positions: Array
    rotations: Array
    delay: int = 0  # Samples to wait at the start.
    knocks: tuple[float, ...] = ()  # When it hits the table, as fractions of the way.

    @property
    def samples(self) -> int:
        return self.delay + len(self.positions)

    @property
    def seconds(self) -> float:
        return (self.samples - 1) / RATE

    @property
    def knock_times(self) -> list[float]:
        return [(self.delay + knock * (len(self.positions) - 1)) / RATE for knock in self.knocks]

    def pose(self, seconds: float) -> Pose:
        place = min(max(seconds * RATE - self.delay, 0), len(self.positions) - 1)
        index = min(int(place), len(self.positions) - 2)
        part = place - index
        return Pose(
            self.positions[index] * (1 - part) + self.positions[index + 1] * part,
            self.rotations[index] * (1 - part) + self.rotations[index + 1] * part,
        )


def _times(seconds: float) -> Array:
    return np.linspace(0, 1, max(2, round(seconds * RATE)))


def _between(start: Array, end: Array, progress: Array) -> Array:
    return np.asarray(start + (end - start) * progress[:, None])


def slide(start: Pose, end: Pose, seconds: float = SLIDE_SECONDS) -> Track:
    progress = ease(_times(seconds))
    positions, rotations = (
        _between(start.at, end.at, progress),
        turning(start.rotation, end.rotation, progress),
    )
    change = end.rotation @ start.rotation.T
    if change[1, 1] > 1 - 1e-6 and abs(change[0, 0] * change[0, 2]) > 1e-3:
        # Only a whole wall swivels by an odd angle. Its dice swing round one pivot, and so keep together.
        pivot = np.linalg.lstsq(np.eye(3) - change, end.at - change @ start.at, rcond=1e-6)[0]
        positions[:, ::2] = (pivot + rotations @ start.rotation.T @ (start.at - pivot))[:, ::2]
    return Track(positions, rotations, 0, (1.0,))


def tip(start: Pose, end: Pose, seconds: float = SLIDE_SECONDS) -> Track:
    """A slide that stays on top of the table while the die turns over."""
    track = slide(start, end, seconds)
    track.positions[:, 1] = np.maximum(track.positions[:, 1], resting_height(track.rotations))
    return track


def lift(start: Pose, end: Pose, height: float, overlap: float = 0.12) -> Track:
    """Up to a height, across, and down. With no overlap, the three parts are quite separate."""
    t = _times(0.36 + 0.012 * min(15, float(np.linalg.norm(end.at - start.at))))
    across = ease(t, 0.28 - overlap, 0.72)
    positions = _between(start.at, end.at, across)
    rise, fall = ease(t, 0, 0.28), ease(t, 0.72 - overlap, 1)
    positions[:, 1] = start.at[1] + (height - start.at[1]) * rise + (end.at[1] - height) * fall
    return Track(
        positions, turning(start.rotation, end.rotation, ease(t, 0.28 - overlap / 3, 0.7)), 0, (1.0,)
    )


def throw(start: Pose, end: Pose, heading: Array, run: float, height: float, luck: Random) -> Track:
    """Fly to a point `run` short of the end, bounce twice along the heading, tip flat and rock.

    The tumble is worked backwards from the last pose, so the die cannot land on any other.
    """
    t = _times(THROW_SECONDS)
    first, second, third = _CONTACTS
    moments = (0, first, second, third, _FLAT)
    axle = np.cross(UP, heading)
    to_roll = np.interp(t, moments, np.radians([330, 330, luck.uniform(135, 165), 42, 0]))
    tipping = np.clip((t - third) / (_FLAT - third), 0, 1)
    rock = np.radians(5) * np.sin(np.pi * np.clip((t - _FLAT) / (1 - _FLAT), 0, 1))
    to_roll = np.where(t > third, np.radians(42) * (1 - tipping**1.6) - rock, to_roll)
    unsettled = np.interp(t, moments, [1, 1, 0.5, 0.12, 0])
    skew = rotation(UP, luck.choice((-1, 1)) * luck.uniform(0.4, 0.9) * unsettled)
    lean = rotation(heading, luck.uniform(-0.6, 0.6) * unsettled)
    rotations = skew @ lean @ rotation(axle, -to_roll) @ end.rotation
    positions = end.at - heading * (run * np.interp(t, moments, [1, 1, 0.5, 0.2, 0]))[:, None]

    flying = t < first
    flight = t[flying] / first
    # The die leaves straight upwards, to clear its neighbours before it spins.
    free = np.clip((flight - 0.16) / 0.84, 0, 1) ** 1.25
    rotations[flying] = rotation(axle, 2 * np.pi * free) @ turning(start.rotation, rotations[0], free)
    positions[flying] = _between(start.at, positions[0], 0.45 * free + 0.55 * ease(free))

    floor = resting_height(rotations) + end.at[1] - 0.5
    heights = np.interp(t, (0, *_CONTACTS), [start.at[1], *np.interp(_CONTACTS, t, floor)])
    for leaves, lands, arc in ((0, first, height), (first, second, 0.62), (second, third, 0.2)):
        part = np.clip((t - leaves) / (lands - leaves), 0, 1)
        heights += 4 * arc * part * (1 - part)
    positions[:, 1] = np.where(t > third, floor, np.maximum(heights, floor))
    return Track(positions, rotations, 0, (*_CONTACTS, _FLAT))


def toss(start: Pose, end: Pose, height: float, seconds: float) -> Track:
    """Straight up, a spin, and straight down, for a die with neighbours all round it.

    Dice spin about one shared axis, so that those in a row stay clear of one another. The die takes on its
    new orientation in the middle of the spin, where it is too quick to see.
    """
    t = _times(seconds)
    positions = _between(start.at, end.at, ease(t, 0.2, 0.8))
    positions[:, 1] += height * (1 - np.abs(2 * np.minimum(t / 0.94, 1) - 1) ** 3)
    spin = rotation((1, 0, 0), 2 * np.pi * np.clip((t - 0.17) / 0.6, 0, 1))
    return Track(
        positions, spin @ np.where((t < 0.47)[:, None, None], start.rotation, end.rotation), 0, (0.94,)
    )


def journey(start: Pose, end: Pose, route: Sequence[Point], hops: bool) -> Track:
    """A token's way through some points: a hop from each to the next, or one steady glide."""
    points = np.array([start.at, *route, end.at])
    lengths = np.linalg.norm(np.diff(points, axis=0), axis=1)
    if hops:
        t = _times(min(1.6, 0.26 * len(lengths)))
        steps = t * len(lengths)
        milestones, progress = np.arange(len(points)), np.floor(steps) + ease(steps % 1)
    else:
        t = _times(min(3.0, 0.3 + lengths.sum() / 4.5))
        milestones = np.concatenate([[0], np.cumsum(lengths)])
        progress = (0.6 * t + 0.4 * ease(t)) * milestones[-1]
    positions = np.stack([np.interp(progress, milestones, points[:, axis]) for axis in range(3)], axis=1)
    if hops:
        heights = 0.55 + np.minimum(1.0, np.abs(np.diff(points[:, 1])))
        positions[:, 1] += (
            np.abs(np.sin(math.pi * steps)) * heights[np.minimum(steps.astype(int), len(lengths) - 1)]
        )
    knocks = tuple((step + 1) / len(lengths) for step in range(len(lengths))) if hops else (1.0,)
    return Track(positions, turning(start.rotation, end.rotation, ease(t, 0.15, 0.85)), 0, knocks)
