"""A whole roll: dice are picked up, thrown into their trays and tidied, while any others go their own way."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from random import Random

import numpy as np

from knotdice.stage.planner import plan
from knotdice.stage.throwing.pens import Pen
from knotdice.stage.throwing.throw import relabelling, throw_into
from knotdice.stage.tracks import RATE, Pose, Track, swing
from knotdice.stage.traffic import CHECKING_WORK, Traffic, Work

_ATTEMPTS = 2
_SWING_SECONDS, _SECONDS_A_UNIT, _LONGEST_SWING = 0.27, 0.009, 0.5


def plan_roll(
    starts: Mapping[int, Pose],
    ends: Mapping[int, Pose],
    thrown: Collection[int],
    pens: Sequence[Pen],
    rng: Random,
) -> Work:
    """A track for every die that moves. A die that cannot be thrown is flipped to its place."""
    for _ in range(_ATTEMPTS if pens else 0):
        traffic = Traffic(ends)
        for pen in pens:
            yield from throw_into(pen, ends, thrown, traffic, rng)
        if tracks := (yield from _lead_up(starts, ends, thrown, traffic.tracks)):
            return tracks
    return (yield from plan(starts, ends, thrown))


def _lead_up(
    starts: Mapping[int, Pose], ends: Mapping[int, Pose], thrown: Collection[int], throws: Mapping[int, Track]
) -> Work:
    """The throws with all that comes before them, or no tracks if the dice cannot be got to them."""
    flying = [number for number in throws if number in thrown]
    if not flying:
        return {}
    flipped, rest = set(thrown) - set(flying), [number for number in ends if number not in flying]
    others = yield from plan({n: starts[n] for n in rest}, {n: ends[n] for n in rest}, flipped)
    if tracks := (yield from _pick_up(starts, flying, throws, others)):
        return tracks
    # Dice that are buried, or in the way of others, are dealt to their places and picked up from there.
    dealt = dict(ends) | {number: _unrolled(starts[number], ends[number]) for number in flying}
    if tracks := (yield from _pick_up(dealt, flying, throws, {})):
        dealing = yield from plan(starts, dealt, flipped)
        return _followed(dealing, tracks, max((track.samples for track in dealing.values()), default=0))
    return {}


def _unrolled(start: Pose, end: Pose) -> Pose:
    return Pose(end.at, end.rotation @ relabelling(end.rotation, start.rotation))


def _followed(first: Mapping[int, Track], second: Mapping[int, Track], sample: int) -> dict[int, Track]:
    tracks = dict(first)
    for number, track in second.items():
        later = track._replace(delay=track.delay + sample)
        tracks[number] = first[number].then(later) if number in first else later
    return tracks


def _pick_up(
    starts: Mapping[int, Pose], flying: list[int], throws: Mapping[int, Track], others: Mapping[int, Track]
) -> Work:
    """Every track, with swings that all end together where the throws begin; or none, if any collide."""
    farthest = max(float(np.linalg.norm(throws[n].positions[0] - starts[n].at)) for n in flying)
    samples = round(RATE * min(_LONGEST_SWING, _SWING_SECONDS + _SECONDS_A_UNIT * farthest))
    # A die that is going to be knocked has to be in its place by then.
    samples = max([samples, *(track.samples for number, track in others.items() if number in throws)])
    if samples > RATE * _LONGEST_SWING:
        return {}
    traffic, ceiling = Traffic(starts), max(float(pose.at[1]) for pose in starts.values())
    knocked = {number: track for number, track in throws.items() if number not in flying}
    for number, track in _followed(others, knocked, samples - 1).items():
        traffic.set(number, track)
    # The throws were made clear of every die that is in its place.
    placed = [number for number in starts if number not in others or others[number].samples <= samples]

    def is_clear(number: int, track: Track) -> bool:
        return traffic.is_clear(number, track, placed, slice(samples, None))

    ways = {number: _swings(starts[number], throws[number], samples, ceiling) for number in flying}
    for number in flying:
        traffic.set(number, next(ways[number]))
        yield 2 * CHECKING_WORK
    for number in flying:
        for track in chain([traffic.tracks[number]], ways[number]):
            yield CHECKING_WORK
            if is_clear(number, track):
                traffic.set(number, track)
                break
    return traffic.tracks if all(is_clear(n, traffic.tracks[n]) for n in throws) else {}


def _swings(start: Pose, throw: Track, samples: int, ceiling: float) -> Iterator[Track]:
    release = Pose(throw.positions[0], throw.rotations[0])
    velocity = (throw.positions[1] - release.at) * RATE
    change = throw.rotations[1] @ release.rotation.T
    spin = (change - change.T)[(2, 0, 1), (1, 2, 0)] * RATE / 2
    later = throw._replace(delay=samples - 1)
    low = max(float(release.at[1]) + 0.15, float(start.at[1]) + 0.6)
    for height in (low, max(low + 0.7, ceiling + 1.9), max(low + 1.9, ceiling + 3.3)):
        for lag in (0.24, 0.42, 0.58):
            yield swing(start, release, velocity, spin, samples, height, lag).then(later)
