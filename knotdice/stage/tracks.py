"""The ways in which one die or token can travel from one pose to another."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from knotdice.stage.space import Array, Point, ease, resting_height, rotation, turning

RATE = 120  # Samples a second.
SLIDE_SECONDS = 0.3
_PLACING_VOLUME = 0.7
_HOP_SECONDS = 0.22
_FLIP_SECONDS, _FLIP_LANDS = 0.75, 0.85


class Pose(NamedTuple):
    """A position, and a rotation matrix."""

    at: Array
    rotation: Array

    def matches(self, other: "Pose") -> bool:
        return self is other or (
            math.dist(self.at.tolist(), other.at.tolist()) < 1e-6
            and math.dist(self.rotation.ravel().tolist(), other.rotation.ravel().tolist()) < 1e-6
        )


class Knock(NamedTuple):
    """The sound of an impact along a track."""

    seconds: float  # From when its track sets off.
    sound: str
    volume: float


class Track(NamedTuple):
    """The poses of one die or token, sampled `RATE` times a second, and its sounds."""

    positions: Array
    rotations: Array
    delay: int = 0  # Samples to wait at the start.
    knocks: tuple[Knock, ...] = ()

    @property
    def samples(self) -> int:
        return self.delay + len(self.positions)

    @property
    def seconds(self) -> float:
        return (self.samples - 1) / RATE

    def knocks_between(self, after: float, until: float) -> list[Knock]:
        return [knock for knock in self.knocks if after < self.delay / RATE + knock.seconds <= until]

    def then(self, following: "Track") -> "Track":
        """Another track, whose delay counts from the start of this one. The die waits in between."""
        held = np.minimum(np.arange(following.delay - self.delay), len(self.positions) - 1)
        later = (knock._replace(seconds=knock.seconds + len(held) / RATE) for knock in following.knocks)
        return Track(
            np.concatenate([self.positions[held], following.positions]),
            np.concatenate([self.rotations[held], following.rotations]),
            self.delay,
            (*self.knocks, *later),
        )

    def pose(self, seconds: float) -> Pose:
        place = min(max(seconds * RATE - self.delay, 0), len(self.positions) - 1)
        index = min(int(place), len(self.positions) - 2)
        shares, pair = np.array((1 - place + index, place - index)), slice(index, index + 2)
        return Pose(
            shares.dot(self.positions[pair]), shares.dot(self.rotations[pair].reshape(2, 9)).reshape(3, 3)
        )


@lru_cache(maxsize=32)
def _times(seconds: float) -> Array:
    return np.linspace(0, 1, max(2, round(seconds * RATE)))


@lru_cache(maxsize=8)
def _eased(seconds: float) -> Array:
    return ease(_times(seconds))


def _between(start: Array, end: Array, progress: Array) -> Array:
    return np.asarray(start + (end - start) * progress[:, None])


def placed(track: Track) -> Track:
    """With the click of being set down at its end."""
    return track._replace(knocks=(Knock((len(track.positions) - 1) / RATE, "place", _PLACING_VOLUME),))


def slide(start: Pose, end: Pose, seconds: float = SLIDE_SECONDS) -> Track:
    progress = _eased(seconds)
    positions, rotations = (
        _between(start.at, end.at, progress),
        turning(start.rotation, end.rotation, progress),
    )
    change = end.rotation @ start.rotation.T
    if change[1, 1] > 1 - 1e-6 and abs(change[0, 0] * change[0, 2]) > 1e-3:
        # Only a whole wall swivels by an odd angle. Its dice swing round one pivot, and so keep together.
        pivot = np.linalg.lstsq(np.eye(3) - change, end.at - change @ start.at, rcond=1e-6)[0]
        positions[:, ::2] = (pivot + rotations @ start.rotation.T @ (start.at - pivot))[:, ::2]
    return placed(Track(positions, rotations))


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
    return placed(Track(positions, turning(start.rotation, end.rotation, ease(t, 0.28 - overlap / 3, 0.7))))


def hop(start: Pose, end: Pose, height: float) -> Track:
    """A quick lift. All hops keep the same time, so two at different heights stay apart."""
    t = _times(_HOP_SECONDS)
    across = ease(t, 0.26, 0.74)
    positions = _between(start.at, end.at, across)
    rise, fall = 1 - (1 - np.minimum(t / 0.26, 1)) ** 2, ease(t, 0.74, 1)
    positions[:, 1] = start.at[1] + (height - start.at[1]) * rise + (end.at[1] - height) * fall
    return placed(Track(positions, turning(start.rotation, end.rotation, across)))


def swing(
    start: Pose, end: Pose, velocity: Array, spin: Array, samples: int, height: float, lag: float
) -> Track:
    """Picked up and carried to where it is let go, which it reaches with this velocity and spin.

    It passes over a height, and rises without turning for the first `lag` of the way.
    """
    t, seconds = np.linspace(0, 1, samples), (samples - 1) / RATE
    across, free = (np.clip((t - wait) / (1 - wait), 0, 1) for wait in (lag * 0.6, lag))
    positions = _between(start.at, end.at, ease(across))
    rise = 1 - (1 - ease(t, 0, 0.95)) ** 2
    positions[:, 1] = start.at[1] + (height - start.at[1]) * rise + (end.at[1] - height) * ease(t, 0.55, 1)
    positions += np.outer(across**3 - across**2, velocity * seconds * (1 - lag * 0.6))
    speed = float(np.linalg.norm(spin))
    spun = rotation(spin / speed, speed * seconds * (1 - lag) * free**2 / 2)
    return Track(positions, spun @ turning(start.rotation, spun[-1].T @ end.rotation, ease(free)))


def straighten(start: Pose, end: Pose, seconds: float) -> Track:
    """A die that lies askew is pushed to its place."""
    t = _times(seconds)
    return Track(_between(start.at, end.at, ease(t)), turning(start.rotation, end.rotation, ease(t)))


def flip(start: Pose, end: Pose, height: float) -> Track:
    """Flipped like a coin, to land square with one small hop, for a die that has no room to tumble."""
    t = _times(_FLIP_SECONDS)
    flight, hop = np.minimum(t / _FLIP_LANDS, 1), np.maximum((t - _FLIP_LANDS) / (1 - _FLIP_LANDS), 0)
    free = ease(flight, 0.16, 0.84)
    positions = _between(start.at, end.at, free)
    positions[:, 1] += (height - positions[:, 1]) * 4 * flight * (1 - flight) + 0.5 * hop * (1 - hop)
    rotations = rotation((0.8, 0, 0.6), 2 * np.pi * free) @ turning(start.rotation, end.rotation, free)
    seconds = (len(t) - 1) / RATE
    knocks = (Knock(seconds * _FLIP_LANDS, "knock", 1.0), Knock(seconds, "knock", 0.4))
    return Track(positions, rotations, 0, knocks)


def toss(start: Pose, end: Pose, height: float, seconds: float) -> Track:
    """Straight up, a spin, and straight down, for a die with neighbours all round it.

    Dice spin about one shared axis, so that those in a row stay clear of one another. The die takes on its
    new orientation in the middle of the spin, where it is too quick to see.
    """
    across, up, early_spin, late_spin = _tossing(seconds)
    positions = _between(start.at, end.at, across)
    positions[:, 1] += height * up
    rotations = np.concatenate([early_spin @ start.rotation, late_spin @ end.rotation]).reshape(-1, 3, 3)
    return Track(positions, rotations, 0, (Knock(0.94 * (len(up) - 1) / RATE, "knock", 1.0),))


@lru_cache(maxsize=4)
def _tossing(seconds: float) -> tuple[Array, Array, Array, Array]:
    """What all tosses share: how far across and up they are, and their spin before and after its middle."""
    t = _times(seconds)
    spin = rotation((1, 0, 0), 2 * np.pi * np.clip((t - 0.17) / 0.6, 0, 1))
    up = 1 - np.abs(2 * np.minimum(t / 0.94, 1) - 1) ** 3
    return ease(t, 0.2, 0.8), up, spin[t < 0.47].reshape(-1, 3), spin[t >= 0.47].reshape(-1, 3)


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
    landings = np.linspace(0, (len(t) - 1) / RATE, len(lengths) + 1 if hops else 2)[1:]
    knocks = tuple(Knock(float(seconds), "place", _PLACING_VOLUME) for seconds in landings)
    return Track(positions, turning(start.rotation, end.rotation, ease(t, 0.15, 0.85)), 0, knocks)
