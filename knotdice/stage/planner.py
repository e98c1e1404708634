"""Choosing a track for every die that moves, so that none passes through another."""

import math
from collections import Counter
from collections.abc import Collection, Generator, Iterator, Mapping
from itertools import tee
from random import Random

import numpy as np

from knotdice.stage.ordering import dependency_order, is_over, least_blocked
from knotdice.stage.tracks import RATE, Pose, Track, flip, hop, lift, placed, slide, tip, toss
from knotdice.stage.traffic import CHECKING_WORK, Traffic, Work

_DELAYS = (0.0, 0.1, 0.22, 0.4, 0.7)
_STAGGER = 0.035
_OVERTAKING = 0.1  # Dice that go in turn may set off this much before the one ahead of them.
_OVER_A_DIE, _OVER_TWO_DICE = 1.6, 2.7


def plan(starts: Mapping[int, Pose], ends: Mapping[int, Pose], flipped: Collection[int] = ()) -> Work:
    """Dice slide together where they can. The rest are lifted or flipped, each round those before it."""
    movers = [number for number in ends if number in flipped or not starts[number].matches(ends[number])]
    if not movers:
        return {}
    traffic = Traffic(starts)
    yield from _slide_together(traffic, [number for number in movers if number not in flipped], starts, ends)
    # From the top of a stack down, and to the bottom of a stack up.
    lifted = [number for number in movers if number not in traffic.tracks]
    lifted.sort(key=lambda number: (-round(starts[number].at[1]), round(ends[number].at[1])))
    lifts = _LiftPlanner(traffic, starts, ends, flipped)
    if not (yield from lifts.all_at_once(lifted)):
        yield from lifts.in_turn(lifted)
    return traffic.tracks


def plan_race(
    starts: Mapping[int, Pose],
    ends: Mapping[int, Pose],
    thrown: Collection[int],
    seconds: float,
    rng: Random,
) -> dict[int, Track]:
    """Tracks that start at once and keep to the rules' clock. Neighbouring rows are tossed to two heights."""
    tracks = {}
    movers = [each for each in ends if each not in thrown and not starts[each].matches(ends[each])]
    for number in sorted(thrown):
        height = 1.3 + 1.15 * (math.floor(ends[number].at[2] + 0.25) % 2) + rng.uniform(0, 0.05)
        tracks[number] = toss(starts[number], ends[number], height, seconds)
    shifts = {each: tuple((ends[each].at - starts[each].at).round(2).tolist()) for each in movers}
    in_step = Counter(shifts.values())  # Dice that move as one cannot meet.
    alone = [each for each in movers if in_step[shifts[each]] == 1 and any(shifts[each][::2])]
    for number in movers:
        start, end = starts[number], ends[number]
        in_the_way = [
            each for each in alone if each != number and np.abs(starts[each].at - end.at).max() < 0.5
        ]
        if in_the_way and (start.at[1], number) > (starts[in_the_way[0]].at[1], in_the_way[0]):
            tracks[number] = hop(start, end, _OVER_TWO_DICE)  # The other passes under it.
        elif number in alone and start.at[1] < 1 and (in_the_way or math.hypot(*shifts[number]) > 1.1):
            tracks[number] = hop(start, end, _OVER_A_DIE)
        else:
            # It sets off a little ahead, so that the very next frame shows the press.
            track = slide(start, end, 0.11)
            ahead = Track(track.positions[4:], track.rotations[4:])
            tracks[number] = placed(ahead) if end.at[1] < 0.6 else ahead
    return tracks


def _slide_together(
    traffic: Traffic, movers: list[int], starts: Mapping[int, Pose], ends: Mapping[int, Pose]
) -> Iterator[int]:
    for number in movers:
        start, end = starts[number], ends[number]
        stays_upright = np.abs(start.rotation[1] - end.rotation[1]).max() < 1e-6
        level = abs(start.at[1] - end.at[1]) < 1e-6
        if stays_upright and (level or np.abs(start.at - end.at)[::2].max() < 1e-6):
            traffic.set(number, slide(start, end))
            yield CHECKING_WORK // 2

    def distance(number: int) -> float:
        return float(np.linalg.norm(ends[number].at - starts[number].at))

    def roofs_over(number: int) -> bool:
        """It would stop above a place that another die has still to leave or to reach."""
        if ends[number].at[1] < 1:
            return False
        lifted = [each for each in movers if each not in traffic.tracks]
        return is_over(ends[number], [poses[each] for each in lifted for poses in (starts, ends)])

    # Of two that collide, the one that goes farther gives way.
    settled = False
    while not settled:
        settled = True
        for number in sorted(traffic.tracks, key=distance, reverse=True):
            yield CHECKING_WORK // 2
            beside = _carried_with(number, traffic.tracks, starts, ends)
            if roofs_over(number) or not traffic.is_clear(number, traffic.tracks[number], beside):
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


class _LiftPlanner:
    """The planner of the dice that have to leave the table. It adds their tracks to the traffic."""

    def __init__(
        self, traffic: Traffic, starts: Mapping[int, Pose], ends: Mapping[int, Pose], flipped: Collection[int]
    ) -> None:
        self._traffic, self._starts, self._ends, self._flipped = traffic, starts, ends, flipped
        self._ceiling = max(pose.at[1] for pose in (*starts.values(), *ends.values()))
        self._left_at = 0.0  # When the last die to be sent set off.

    def all_at_once(self, numbers: list[int]) -> Generator[int, None, bool]:
        """A die may set off for a place that another has yet to leave. If that fails, it is all undone."""
        waiting = list(numbers)
        while waiting:
            number, blockers = least_blocked(waiting, self._starts, self._ends)
            after = (len(numbers) - len(waiting)) * _STAGGER
            waiting.remove(number)
            if not (yield from self._send(number, self._ends[number], after, blockers)):
                for each in self._traffic.tracks.keys() & numbers:
                    self._traffic.set(each, None)
                return False
        return True

    def in_turn(self, numbers: list[int]) -> Generator[int, None, None]:
        """Slower, but it cannot jam."""
        after = 0.0
        for number, end in dependency_order(numbers, self._starts, self._ends):
            yield from self._send(number, end, after, ())
            after = max(after, self._left_at - _OVERTAKING) + _STAGGER / 2

    def _send(
        self, number: int, end: Pose, after: float, ignoring: Collection[int]
    ) -> Generator[int, None, bool]:
        """Give a die the first clear way on from where it has got to. False if none is clear."""
        earlier = self._traffic.tracks.get(number)
        start = earlier.pose(earlier.seconds) if earlier else self._starts[number]
        flips = number in self._flipped and end is self._ends[number]
        ways = (_flips if flips else _lifts)(start, end, self._ceiling)
        finish, clear = self._traffic.finish, False
        # A die whose place another is about to take has to leave at once instead of later.
        delays = [*(round((after + seconds) * RATE) for seconds in _DELAYS), finish, 0]
        for way in _delayed(ways, [each for each in delays if not earlier or each >= earlier.samples]):
            track = earlier.then(way) if earlier else way
            yield CHECKING_WORK
            if clear := self._traffic.is_clear(number, track, ignoring):
                break
        self._traffic.set(number, track)
        self._left_at = way.delay / RATE
        return clear


def _delayed(ways: Iterator[Track], delays: list[int]) -> Iterator[Track]:
    """Each way at each delay. A way is only worked out when it is first wanted."""
    for delay, again in zip(delays, tee(ways, len(delays)), strict=True):
        yield from (way._replace(delay=delay) for way in again)


def _lifts(start: Pose, end: Pose, ceiling: float) -> Iterator[Track]:
    if abs(start.at[1] - end.at[1]) < 1e-6 or np.linalg.norm(end.at - start.at) < 2:
        yield tip(start, end)
    yield lift(start, end, max(start.at[1], end.at[1] + 1.3))
    yield lift(start, end, ceiling + 1.45, overlap=0)
    yield lift(start, end, ceiling + 3.2, overlap=0)


def _flips(start: Pose, end: Pose, ceiling: float) -> Iterator[Track]:
    for height in (max(start.at[1], end.at[1]) + 2.0, ceiling + 2.4, ceiling + 4.2):
        yield flip(start, end, height)
