"""The order in which to move dice that lie on one another, or in one another's places."""

import math
from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np

from knotdice.stage.space import Array
from knotdice.stage.tracks import Pose

_OVERLAP = 0.99
_CLEARANCE = 1.5
_NEAREST_FIRST = np.array(sorted(product(range(-12, 13), repeat=2), key=lambda step: math.hypot(*step)))


def least_blocked(
    waiting: list[int], starts: Mapping[int, Pose], ends: Mapping[int, Pose]
) -> tuple[int, list[int]]:
    """The waiting die that had best go next, and the others that still sit where it is going."""
    places, goals = (np.array([poses[number].at for number in waiting]) for poses in (starts, ends))
    in_the_way = np.abs(goals[:, None] - places[None]).max(axis=2) < _OVERLAP
    np.fill_diagonal(in_the_way, False)
    covered = _under(places, places).any(axis=1)
    would_cover = (_under(goals, goals) | _under(places, goals)).any(axis=0)
    best = int(np.lexsort((in_the_way.sum(axis=1), would_cover, covered))[0])
    return waiting[best], [waiting[index] for index in in_the_way[best].nonzero()[0]]


def is_over(pose: Pose, others: list[Pose]) -> bool:
    offsets = np.array([other.at for other in others]).reshape(-1, 3) - pose.at
    return bool(((np.abs(offsets[:, ::2]).max(axis=1) < _OVERLAP) & (offsets[:, 1] < 0)).any())


def dependency_order(
    numbers: list[int], starts: Mapping[int, Pose], ends: Mapping[int, Pose]
) -> Iterator[tuple[int, Pose]]:
    """Each die and where it goes, straight up and down. A die is set aside to break a cycle."""
    waiting, now, aside = list(numbers), dict(starts), set()
    while waiting:
        places, goals = (np.array([poses[number].at for number in waiting]) for poses in (now, ends))
        covered = _under(places, places).any(axis=1)
        blocked = _in_column(goals, places).any(axis=1) | _under(goals, goals).any(axis=0)
        if (ready := ~covered & ~blocked).any():
            number = waiting.pop(int(ready.argmax()))
            yield number, ends[number]
        else:
            number = max((each for each in waiting if each not in aside), key=lambda each: now[each].at[1])
            aside.add(number)
            now[number] = Pose(_free_spot(now[number].at, now, ends), now[number].rotation)
            yield number, now[number]


def _in_column(these: Array, those: Array) -> Array:
    """Which pairs of different dice are one over the other."""
    shared = np.abs(these[:, None, ::2] - those[None, :, ::2]).max(axis=2) < _OVERLAP
    np.fill_diagonal(shared, False)
    return np.asarray(shared)


def _under(these: Array, those: Array) -> Array:
    return np.asarray(_in_column(these, those) & (these[:, None, 1] < those[None, :, 1]))


def _free_spot(near: Array, *tables: Mapping[int, Pose]) -> Array:
    taken = np.array([pose.at[::2] for poses in tables for pose in poses.values()])
    spots = near[::2] + _NEAREST_FIRST
    room = np.abs(spots[:, None] - taken[None]).max(axis=2).min(axis=1)
    x, z = spots[np.minimum(room, _CLEARANCE).argmax()]
    return np.array([x, 0.5, z])
