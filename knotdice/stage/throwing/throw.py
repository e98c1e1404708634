"""One tray's throw, from the moment that the dice are let go until they have been tidied.

The throw is simulated with blank cubes. A cube looks the same 24 ways, so each die is then given the one that
leaves on top the face which the rules drew.
"""

from collections.abc import Collection, Generator, Mapping
from random import Random

import numpy as np

from knotdice.core.cube import ROTATIONS
from knotdice.stage.space import Array
from knotdice.stage.throwing.bodies import Body
from knotdice.stage.throwing.pens import Pen
from knotdice.stage.throwing.release import release
from knotdice.stage.throwing.tumble import Tumble
from knotdice.stage.tracks import RATE, Pose, Track, straighten
from knotdice.stage.traffic import CHECKING_WORK, Traffic

PAUSE_SECONDS, TIDY_SECONDS = 0.08, 0.2
_LONGEST_TUMBLE = 0.8
_ALL_DOWN, _PERCHED = 0.5, 1.3  # A die that is this high so late has landed on top of another.
_DEEPEST = 0.3  # A die that sinks deeper than this into anything would be seen to jump out again.
_STRENGTHS = (1.0, 1.0, 0.9, 0.8, 0.7, 0.5, 0.3, 0.15)  # Of each attempt.
_SYMMETRIES = np.array(ROTATIONS, float)


def relabelling(rotation: Array, wanted: Array) -> Array:
    """The turn of a cube onto itself that, done first, brings one rotation nearest to another."""
    return np.asarray(_SYMMETRIES[(_SYMMETRIES * (rotation.T @ wanted)).sum(axis=(1, 2)).argmax()])


def throw_into(
    pen: Pen,
    ends: Mapping[int, Pose],
    thrown: Collection[int],
    traffic: Traffic,
    rng: Random,
) -> Generator[int, None, None]:
    """Add to the traffic the dice that are thrown or knocked, unless every attempt ends badly."""
    flying = [number for number in pen.dice if number in thrown]
    lying = [number for number in pen.dice if number not in thrown]
    places, resting = ([_spot(pen.local(ends[n].at)) for n in numbers] for numbers in (flying, lying))
    half, way = (pen.width / 2, pen.depth / 2), _spot(np.array(pen.way) @ pen.axes)
    for strength in _STRENGTHS:
        bodies = release(places, resting, half, way, strength, rng)
        bodies += [Body((x, 0.5, z), (1, 0, 0, 0)) for x, z in resting]
        tumble = Tumble(bodies, pen.width, pen.depth, pen.rim)
        while not _has_gone_wrong(tumble) and (moved := tumble.step()):
            yield moved
        if any(body.tips for body in bodies) or tumble.deepest > _DEEPEST:
            continue
        tracks = _tracks(tumble, pen, {number: ends[number] for number in flying + lying})
        yield 2 * CHECKING_WORK * len(tracks)
        if _joins(traffic, tracks, pen, slice(round(tumble.seconds * RATE))):
            return


def _has_gone_wrong(tumble: Tumble) -> bool:
    perched = tumble.seconds > _ALL_DOWN and any(body.y > _PERCHED for body in tumble.bodies)
    return perched or tumble.seconds > _LONGEST_TUMBLE or tumble.deepest > _DEEPEST


def _spot(at: Array) -> tuple[float, float]:
    return (float(at[0]), float(at[2]))


def _tracks(tumble: Tumble, pen: Pen, ends: Mapping[int, Pose]) -> dict[int, Track]:
    tracks = {}
    for (number, end), path, turns, knocks in zip(ends.items(), *tumble.paths(), tumble.knocks, strict=True):
        if np.array_equal(path[0], path[-1]):
            continue
        rotations = pen.axes @ turns
        # A die that was lying there keeps its faces, however far it is swivelled.
        known = 0 if path[0, 1] == 0.5 else -1
        rotations = rotations @ relabelling(rotations[known], end.rotation)
        fall = Track(path @ pen.axes.T + pen.middle, rotations, 0, tuple(knocks))
        tidy = straighten(fall.pose(fall.seconds), end, TIDY_SECONDS)
        tracks[number] = fall.then(tidy._replace(delay=fall.samples + round(PAUSE_SECONDS * RATE)))
    return tracks


def _joins(traffic: Traffic, tracks: Mapping[int, Track], pen: Pen, falling: slice) -> bool:
    """Add the tracks if they are clear. As they fall, the simulation keeps a pen's dice apart."""
    for number, track in tracks.items():
        traffic.set(number, track)
    if all(traffic.is_clear(number, track, pen.dice, falling) for number, track in tracks.items()):
        return True
    for number in tracks:
        traffic.set(number, None)
    return False
