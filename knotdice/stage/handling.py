"""Dice as a maker moves them: a group goes as one body, and a die turns where it is, however hemmed in."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from knotdice.stage.space import Array, ease, turning
from knotdice.stage.tracks import RATE, Pose, Track, placed, slide
from knotdice.stage.traffic import Work

_TWIRL_SECONDS, _CARRY_SECONDS, _TURN_OVER_SECONDS = 0.24, 0.36, 0.7


def plan_by_hand(starts: Mapping[int, Pose], ends: Mapping[int, Pose]) -> Work:
    """Nothing waits for a clear way and no work is counted, so that 200 dice set off at once."""
    groups: dict[bytes, list[int]] = defaultdict(list)
    still = []
    for number, end in ends.items():
        start = starts[number]
        if start.matches(end):
            still.append(end.at)
        else:
            change = end.rotation @ start.rotation.T
            motion = np.append(change, end.at - change @ start.at)
            groups[(motion * 100).round().astype(int).tobytes()].append(number)
    tracks: dict[int, Track] = {}
    for numbers in groups.values():
        yield 0
        froms, tos = ([poses[number] for number in numbers] for poses in (starts, ends))
        if all(math.dist(start.at, end.at) < 1e-6 for start, end in zip(froms, tos, strict=True)):
            made = list(map(_twirl, froms, tos))
        elif froms[0].matches(tos[0]._replace(at=tos[0].at * (1, 0, 1) + froms[0].at * (0, 1, 0))):
            made = list(map(slide, froms, tos))  # They have been let down.
        else:
            made = _as_one(froms, tos, np.array(still).reshape(-1, 3))
        tracks.update(zip(numbers, (track._replace(knocks=()) for track in made), strict=True))
    for number in list(tracks)[:1]:
        tracks[number] = placed(tracks[number])  # One click serves for all.
    return tracks


def _times(seconds: float) -> Array:
    return np.linspace(0, 1, round(seconds * RATE))


def _twirl(start: Pose, end: Pose) -> Track:
    """It shrinks just enough to stay inside its own place."""
    rotations = turning(start.rotation, end.rotation, ease(_times(_TWIRL_SECONDS)))
    reach = np.abs(rotations).sum(axis=2).max(axis=1)
    return Track(np.tile(end.at, (len(rotations), 1)), rotations / reach[:, None, None])


def _as_one(starts: Sequence[Pose], ends: Sequence[Pose], obstacles: Array) -> list[Track]:
    change = ends[0].rotation @ starts[0].rotation.T
    t = _times(_CARRY_SECONDS if change[1, 1] > 0.5 else _TURN_OVER_SECONDS)
    froms, tos = (np.array([pose.at for pose in poses]) for poses in (starts, ends))
    first, last = froms.mean(axis=0), tos.mean(axis=0)
    margin = 0.1 if np.allclose(change, np.eye(3)) else float(np.linalg.norm(froms - first, axis=1).max()) + 1
    both = np.vstack([froms, tos])[:, ::2]
    in_the_way = (obstacles[:, ::2] > both.min(axis=0) - margin) & (
        obstacles[:, ::2] < both.max(axis=0) + margin
    )
    heights = obstacles[in_the_way.all(axis=1), 1]
    progress = ease(t, 0.2, 0.8) if len(heights) else ease(t)
    turns = turning(np.eye(3), change, progress)
    positions = first + np.outer(progress, last - first) + np.einsum("tij,nj->nti", turns, froms - first)
    # The body is raised so that its lowest corner clears the table, and any dice that it passes over.
    lowest = positions[..., 1].min(axis=0) - np.abs(turns[:, 1]).sum(axis=1) / 2
    clearance = heights.max(initial=-0.55) + 0.55
    raised = np.minimum(ease(t, 0, 0.2), 1 - ease(t, 0.8, 1))
    positions[..., 1] += np.maximum(-lowest, np.maximum(clearance - lowest, 0) * raised)
    return [Track(own, turns @ start.rotation) for own, start in zip(positions, starts, strict=True)]
