"""Trying every run of pushes on a small rectangle, thousands of positions at a time.

A position is five words, with a bit for each cell: one for each side, set where it is open, and one set where
the die's turn is left open. A blank row and column come first, and the spare has their corner, bit 0.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knotdice.core.board import Cell
from knotdice.jobs.stopping import StopCounter

Words: TypeAlias = NDArray[Any]
_BATCH = 16_384  # So many stay in the processor's cache.
_N, _E, _S, _W, _LOOSE = range(5)
_TESTS_FOR_A_PUSH = 12  # About so many tests of faults against lines take as long as one push.


def fits_in_a_word(width: int, height: int) -> bool:
    return (width + 1) * (height + 1) <= 64


class Sweep:
    """A depth-first search over batches of positions, as bitboards in numpy."""

    def __init__(
        self, width: int, height: int, lanes: Sequence[Sequence[Cell]], spend: Callable[[int], None]
    ):
        """`lanes` has the cells of each, from where the die enters. `spend` is told of the pushes made."""
        self._row, self._spend, self._stop = width + 1, spend, StopCounter(32 * _BATCH)
        self._word: Any = np.uint32 if self._row * (height + 1) <= 32 else np.uint64
        self._bit = {(x, y): x + 1 + self._row * (y + 1) for y in range(height) for x in range(width)}
        self._lanes = [[self._bit[cell] for cell in lane] for lane in lanes]
        self._cells = sum(1 << bit for bit in self._bit.values())
        self._lines = sorted({sum(1 << bit for bit in lane) for lane in self._lanes})
        self._beyond: dict[int, Words] = {}

    def runs(self, dice: Mapping[Cell, int], spare: int, pushes: int) -> Iterator[list[int]]:
        """Runs of so many lanes, by number, among which are all that can leave no side unmatched.

        Each die is given as its open sides.
        """
        sides = {0: spare} | {bit: dice[cell] for cell, bit in self._bit.items()}
        words = [sum((each >> side & 1) << bit for bit, each in sides.items()) for side in range(4)]
        start = np.array([[word] for word in (*words, spare != 15)], self._word)
        return (run for _, run in self._depth_first(start, pushes))

    def _depth_first(self, batch: Words, pushes: int) -> Iterator[tuple[int, list[int]]]:
        """Each run comes with the place in the batch that it starts from."""
        count, kept, places, waiting = batch.shape[1], [], [], 0
        east, south = self._faults(batch)
        for number, lane in enumerate(self._lanes):
            if pushes == 1:
                chosen = np.flatnonzero(self._last_push_may_mend(east, south, lane))
                after = self._pushed(batch.take(chosen, axis=1), lane)
                hopeful = self._may_be_mended(after, 0)
                chosen = chosen[hopeful]
            else:
                after = self._pushed(batch, lane)
                chosen = hopeful = self._may_be_mended(after, pushes - 1)
            kept.append(after.take(hopeful, axis=1))
            places.append(chosen + number * count)
            waiting += len(chosen)
            if waiting >= _BATCH or (waiting and number == len(self._lanes) - 1):
                onward, came_from = np.concatenate(kept, axis=1), np.concatenate(places)
                kept, places, waiting = [], [], 0
                for at, run in (
                    self._depth_first(onward, pushes - 1) if pushes > 1 else self._turnable(onward)
                ):
                    first, place = divmod(int(came_from[at]), count)
                    yield place, [first, *run]

    def _pushed(self, batch: Words, lane: Sequence[int]) -> Words:
        self._spend(batch.shape[1])
        word, step = self._word, lane[1] - lane[0]
        moving = sum(1 << bit for bit in lane[:-1])
        moved = batch & word(moving)
        after: Words = moved << word(step) if step > 0 else moved >> word(-step)
        after |= batch & word(self._cells & ~moving & ~(1 << lane[-1]))
        after |= (batch & word(1)) << word(lane[0])
        fallen = batch >> word(lane[-1]) & word(1)
        is_crossing = fallen[_N] & fallen[_E] & fallen[_S] & fallen[_W]
        fallen[_LOOSE] = is_crossing ^ word(1)
        after |= fallen
        return after

    def _faults(self, batch: Words) -> tuple[Words, Words]:
        """The cells, blank ones too, that clash to the east and to the south."""
        one, row, loose = self._word(1), self._word(self._row), batch[_LOOSE]
        east = (batch[_E] ^ batch[_W] >> one) & ~(loose | loose >> one | one)
        south = (batch[_S] ^ batch[_N] >> row) & ~(loose | loose >> row | one)
        return east, south

    def _out_of_reach(self, cells: int) -> tuple[int, int]:
        """The faults, east and south, that touch none of these cells."""
        every = int(np.iinfo(self._word).max)
        return every & ~(cells | cells >> 1), every & ~(cells | cells >> self._row)

    def _last_push_may_mend(self, east: Words, south: Words, lane: Sequence[int]) -> Words:
        """Two dice that clash in the lane move along together, unless one of them falls out."""
        beyond_east, beyond_south = self._out_of_reach(sum(1 << bit for bit in lane))
        carried = sum(1 << bit for bit in sorted(lane[:-1])[:-1])
        if abs(lane[1] - lane[0]) == 1:
            beyond_east |= carried
        else:
            beyond_south |= carried
        return np.asarray(east & self._word(beyond_east) | south & self._word(beyond_south) == 0)

    def _may_be_mended(self, batch: Words, pushes: int) -> Words:
        """The places of those whose faults all touch so many rows and columns."""
        if pushes >= min(map(len, self._lanes)):
            return np.arange(batch.shape[1])
        if pushes not in self._beyond:
            reaches = (self._out_of_reach(reduce(or_, each, 0)) for each in combinations(self._lines, pushes))
            self._beyond[pushes] = np.array(list(reaches), self._word).T[:, :, None]
        beyond_east, beyond_south = self._beyond[pushes]
        self._spend(batch.shape[1] * len(beyond_east) // _TESTS_FOR_A_PUSH)
        east, south = self._faults(batch)
        least, at_once = east | south, 1 + _BATCH // (1 + len(east))
        for first in range(0, len(beyond_east), at_once):
            some = slice(first, first + at_once)
            self._stop.add(at_once * len(east))
            left = east & beyond_east[some] | south & beyond_south[some]
            np.minimum(least, left.min(axis=0) if at_once > 1 else left[0], out=least)
        return np.flatnonzero(least == 0)

    def _turnable(self, batch: Words) -> Iterator[tuple[int, list[int]]]:
        """Those in which each die still has a turn, once it has lost all that no neighbour can match."""
        one, row, cells = self._word(1), self._word(self._row), self._word(self._cells)
        places = np.arange(batch.shape[1])
        turns = np.stack([batch[_LOOSE] | cells, *[batch[_LOOSE]] * 3]) & cells
        while len(places):
            self._spend(8 * len(places))
            turned = [np.roll(batch[:4], quarters, axis=0) for quarters in range(4)]
            opens = reduce(or_, (sides & may for sides, may in zip(turned, turns, strict=True)))
            shuts = reduce(or_, (~sides & may for sides, may in zip(turned, turns, strict=True))) ^ cells
            # What the neighbour on each side may open, and what it must.
            may, must = (
                np.stack([each[_S] << row, each[_W] >> one, each[_N] >> row, each[_E] << one])
                for each in (opens, shuts)
            )
            fewer = turns & ~np.stack([np.bitwise_or.reduce(each & ~may | ~each & must) for each in turned])
            if np.array_equal(fewer, turns):
                break
            alive = np.flatnonzero(np.bitwise_or.reduce(fewer) == cells)
            batch, turns, places = batch.take(alive, axis=1), fewer.take(alive, axis=1), places[alive]
        return ((place, []) for place in places.tolist())
