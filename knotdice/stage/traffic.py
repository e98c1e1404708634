"""Whether a track would take its die through another."""

from collections.abc import Collection, Generator, Mapping
from typing import TypeAlias

import numpy as np

from knotdice.stage.space import Array
from knotdice.stage.tracks import Pose, Track

# Planning yields the work that it does, so that it can be spread over frames. The unit is one die's step in a
# tumble. Work is counted and not timed, so that an animation is the same on any machine.
Work: TypeAlias = Generator[int, None, dict[int, Track]]
CHECKING_WORK = 14  # To make a track and see whether it is clear.

_HALF = 0.485  # A little under half a die, so that dice which only touch do not count as colliding.
_REACH_SQUARED = 3 * (2 * _HALF) ** 2
_ALWAYS = slice(None)


def _overlapping(offsets: Array, first: Array, second: Array) -> Array:
    """Which pairs of cubes have no face that separates them. This errs only towards caution."""
    spread = np.abs(first.transpose(0, 2, 1) @ second)
    along_first = np.abs(offsets[:, None] @ first)[:, 0] < _HALF * (1 + spread.sum(axis=2))
    along_second = np.abs(offsets[:, None] @ second)[:, 0] < _HALF * (1 + spread.sum(axis=1))
    return np.asarray(along_first.all(axis=1) & along_second.all(axis=1))


def _sampled(track: Track, samples: int) -> tuple[Array, Array]:
    index = np.clip(np.arange(samples) - track.delay, 0, len(track.positions) - 1)
    return track.positions[index], track.rotations[index]


class Traffic:
    """The pose of every die at every moment, as planned so far. One with no track stays at its start."""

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

    def is_clear(
        self, number: int, track: Track, ignoring: Collection[int] = (), when: slice = _ALWAYS
    ) -> bool:
        """Some other dice can be ignored, throughout or for some samples."""
        positions, rotations = _sampled(track, self._span(track))
        offsets = self._positions - positions
        near = np.einsum("ntk,ntk->nt", offsets, offsets) < _REACH_SQUARED
        near[self._row[number]] = False
        near[[self._row[each] for each in ignoring], when] = False
        rows, steps = near.nonzero()
        return (
            not len(rows)
            or not _overlapping(offsets[rows, steps], rotations[steps], self._rotations[rows, steps]).any()
        )

    def _span(self, track: Track) -> int:
        missing = track.samples - self._positions.shape[1]
        if missing > 0:
            self._positions = np.pad(self._positions, ((0, 0), (0, missing), (0, 0)), "edge")
            self._rotations = np.pad(self._rotations, ((0, 0), (0, missing), (0, 0), (0, 0)), "edge")
        return int(self._positions.shape[1])
