"""Choosing a track for every die that moves, so that none passes through another."""

import math
from collections.abc import Collection, Iterator, Mapping
from random import Random

import numpy as np

from knotdice.stage.space import Array
from knotdice.stage.tracks import RATE, Pose, Track, lift, slide, throw, tip, toss

_HALF = 0.485  # A little under half a die, so that dice which only touch do not count as colliding.
_REACH_SQUARED = 3 * (2 * _HALF) ** 2
_STRIDE = 2  # Collisions are looked for at every second sample.
_DELAYS = (0.0, 0.1, 0.22, 0.4, 0.7)
_STAGGER = 0.035
_FARTHEST_RACING_SLIDE = 1.5


def _overlapping(offsets: Array, first: Array, second: Array) -> Array:
    """Which pairs of cubes have no face that separates them. This errs only towards caution."""
    spread = np.abs(first.transpose(0, 2, 1) @ second)
    along_first = np.abs(offsets[:, None] @ first)[:, 0] < _HALF * (1 + spread.sum(axis=2))
    along_second = np.abs(offsets[:, None] @ second)[:, 0] < _HALF * (1 + spread.sum(axis=1))
    return np.asarray(along_first.all(axis=1) & along_second.all(axis=1))


def _sampled(track: Track, samples: int) -> tuple[Array, Array]:
    index = np.clip(np.arange(samples) * _STRIDE - track.delay, 0, len(track.positions) - 1)
    return track.positions[index], track.rotations[index]


class _Traffic:
    """Where every die is at every moment, as planned so far. A die with no track yet stays at its start."""

    def __init__(self, starts: Mapping[int, Pose]) -> None:
        self.tracks: dict[int, Track] = {}
        self._starts = starts
        self._row = {number: row for row, number in enumerate(starts)}
        self._positions = np.array([pose.at for pose in starts.values()])[:, None]
        self._rotations = np.array([pose.rotation for pose in starts.values()])[:, None]

    @property
    def finish(self) -> int:
        return max((track.samples for track in self.tracks.values()), default=0)

    def set(self, number: int, track: Track | None) -> None:
        row = self._row[number]
        if track is None:
            del self.tracks[number]
            self._positions[row], self._rotations[row] = self._starts[number]
        else:
            self.tracks[number] = track
            self._positions[row], self._rotations[row] = _sampled(track, self._span(track))

    def is_clear(self, number: int, track: Track, ignoring: Collection[int] = ()) -> bool:
        positions, rotations = _sampled(track, self._span(track))
        offsets = self._positions - positions
        near = np.einsum("ntk,ntk->nt", offsets, offsets) < _REACH_SQUARED
        near[[self._row[each] for each in (number, *ignoring)]] = False
        rows, times = near.nonzero()
        return not _overlapping(offsets[rows, times], rotations[times], self._rotations[rows, times]).any()

    def _span(self, track: Track) -> int:
        missing = track.samples // _STRIDE + 2 - self._positions.shape[1]
        if missing > 0:
            self._positions = np.pad(self._positions, ((0, 0), (0, missing), (0, 0)), "edge")
            self._rotations = np.pad(self._rotations, ((0, 0), (0, missing), (0, 0), (0, 0)), "edge")
        return int(self._positions.shape[1])


def plan(
    starts: Mapping[int, Pose], ends: Mapping[int, Pose], thrown: Collection[int], luck: Random
) -> dict[int, Track]:
    """Dice slide together where they can. The rest are lifted or thrown, each round those before it."""
    movers = [number for number in ends if number in thrown or not starts[number].matches(ends[number])]
    if not movers:
        return {}
    traffic = _Traffic(starts)
    _slide_together(traffic, [number for number in movers if number not in thrown], starts, ends)
    ceiling = max(pose.at[1] for pose in (*starts.values(), *ends.values()))
    # From the top of a stack down, and to the bottom of a stack up.
    waiting = [number for number in movers if number not in traffic.tracks]
    waiting.sort(key=lambda number: (-round(starts[number].at[1]), round(ends[number].at[1])))
    order = 0
    while waiting:
        blockers = _blockers(waiting, starts, ends)
        number = min(waiting, key=lambda each: len(blockers[each]))
        waiting.remove(number)
        start, end = starts[number], ends[number]
        ways = _throws(start, end, ceiling, luck) if number in thrown else _lifts(start, end, ceiling)
        traffic.set(number, _first_clear(traffic, number, ways, order * _STAGGER, blockers[number]))
        order += 1
    return traffic.tracks


def plan_race(
    starts: Mapping[int, Pose],
    ends: Mapping[int, Pose],
    thrown: Collection[int],
    seconds: float,
    luck: Random,
) -> dict[int, Track]:
    """Tracks that start at once and keep to the rules' clock. Neighbouring rows are tossed to two heights."""
    tracks = {}
    for number, end in ends.items():
        start = starts[number]
        distance = float(np.linalg.norm((end.at - start.at)[::2]))
        if number in thrown:
            height = 1.3 + 1.15 * (math.floor(end.at[2] + 0.25) % 2) + luck.uniform(0, 0.05)
            tracks[number] = toss(start, end, height, seconds)
        elif distance > _FARTHEST_RACING_SLIDE and max(start.at[1], end.at[1]) < 1.5:
            tracks[number] = lift(start, end, 2.6)
        elif not start.matches(end):
            # It sets off a little ahead, so that the very next frame shows the press.
            track = slide(start, end, 0.11)
            tracks[number] = Track(
                track.positions[4:], track.rotations[4:], 0, (1.0,) if end.at[1] < 0.6 else ()
            )
    return tracks


def _slide_together(
    traffic: _Traffic, movers: list[int], starts: Mapping[int, Pose], ends: Mapping[int, Pose]
) -> None:
    for number in movers:
        start, end = starts[number], ends[number]
        stays_upright = np.abs(start.rotation[1] - end.rotation[1]).max() < 1e-6
        level = abs(start.at[1] - end.at[1]) < 1e-6
        if stays_upright and (level or np.abs(start.at - end.at)[::2].max() < 1e-6):
            traffic.set(number, slide(start, end))

    def distance(number: int) -> float:
        return float(np.linalg.norm(ends[number].at - starts[number].at))

    # Of two that collide, the one that goes farther gives way.
    settled = False
    while not settled:
        settled = True
        for number in sorted(traffic.tracks, key=distance, reverse=True):
            if not traffic.is_clear(
                number, traffic.tracks[number], _carried_with(number, traffic.tracks, starts, ends)
            ):
                traffic.set(number, None)
                settled = False


def _carried_with(
    number: int, others: Collection[int], starts: Mapping[int, Pose], ends: Mapping[int, Pose]
) -> list[int]:
    """The dice that keep their place beside this one, as in a wall that is moved whole."""
    before, after = (
        (np.array([poses[each].at for each in others]) - poses[number].at) @ poses[number].rotation
        for poses in (starts, ends)
    )
    return [
        each for each, drift in zip(others, np.abs(before - after).max(axis=1), strict=True) if drift < 1e-6
    ]


def _blockers(
    waiting: list[int], starts: Mapping[int, Pose], ends: Mapping[int, Pose]
) -> dict[int, list[int]]:
    """For each waiting die, the others that still sit where it is going."""
    goals, places = (np.array([poses[number].at for number in waiting]) for poses in (ends, starts))
    in_the_way = np.abs(goals[:, None] - places[None]).max(axis=2) < 0.99
    np.fill_diagonal(in_the_way, False)
    return {
        number: [waiting[i] for i in row.nonzero()[0]]
        for number, row in zip(waiting, in_the_way, strict=True)
    }


def _first_clear(
    traffic: _Traffic, number: int, ways: Iterator[Track], after: float, ignoring: list[int]
) -> Track:
    tried: list[Track] = []
    delays = [round((after + seconds) * RATE) for seconds in _DELAYS]
    for way in ways:
        tried.append(way)
        if traffic.is_clear(number, track := way._replace(delay=delays[0]), ignoring):
            return track
    # A die whose place another is about to take has to leave at once instead of later.
    for delay in (*delays[1:], traffic.finish, 0):
        for way in tried:
            if traffic.is_clear(number, track := way._replace(delay=delay), ignoring):
                return track
    return tried[-1]


def _lifts(start: Pose, end: Pose, ceiling: float) -> Iterator[Track]:
    if abs(start.at[1] - end.at[1]) < 1e-6 or np.linalg.norm(end.at - start.at) < 2:
        yield tip(start, end)
    yield lift(start, end, max(start.at[1], end.at[1] + 1.3))
    yield lift(start, end, ceiling + 1.45, overlap=0)
    yield lift(start, end, ceiling + 3.2, overlap=0)


def _throws(start: Pose, end: Pose, ceiling: float, luck: Random) -> Iterator[Track]:
    travel = (end.at - start.at) * (1, 0, 1)
    headings = [sign * axis for axis in end.rotation.T if abs(axis[1]) < 0.5 for sign in (1, -1)]
    luck.shuffle(headings)
    headings.sort(key=lambda heading: -round(float(heading @ travel), 3))
    for run, height in ((1.9, 2.0), (1.3, ceiling + 2.4), (0.5, ceiling + 3.0)):
        for heading in headings[: 3 if travel.any() else 4]:
            yield throw(start, end, heading, run, height, luck)
    if travel.any():
        yield throw(start, end, headings[0], 0.0, ceiling + 4.5, luck)
    else:
        yield toss(start, end, (ceiling + 1.3 - start.at[1]) / 0.73, 0.7)
