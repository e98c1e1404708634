"""The complete designs that cost the least, where each die has a price for each way to show its sides.

Dynamic programming along the rows gives the exact cost of making all the remaining sides agree. That is
the bound of an iterative-deepening search, which adds that the design is in one piece and has its loops.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knotdice.core.board import Board, Cell, Extent, around
from knotdice.core.faces import OPEN_BITS, Glyph
from knotdice.core.messages import msg_n
from knotdice.jobs.stopping import StopCounter, stop_if_unwanted
from knotdice.solver.flat import flat_problem
from knotdice.solver.problem import Problem, each_of
from knotdice.solver.propagation import Propagator
from knotdice.solver.search import STEPS, GaveUpError, answers

WIDEST = 14  # The narrower way. Each cell more doubles the tables.
Prices: TypeAlias = Mapping[Cell, Mapping[Glyph, int]]
_NEVER = 10_000
_STEPS_FOR_A_TRY, _STEPS_BETWEEN_STOPS = 3, 200


class PricedDesign(NamedTuple):
    """A design, and what it costs."""

    cost: int
    design: Board


class _CheapestSearch:
    """A search in the order of the cells. Its *front* has a bit for each seam between done and not done."""

    def __init__(self, problem: Problem, prices: Prices, is_by_rows: bool) -> None:
        self._problem, self._cells = problem, list(prices)
        self._steps_left, self._stop = STEPS, StopCounter(_STEPS_BETWEEN_STOPS)
        lanes = [cell[not is_by_rows] for cell in prices]
        self._lanes = [lane - min(lanes) for lane in lanes]
        self._width = max(self._lanes) + 1
        # The sides towards the last line, the next line, the last cell and the next cell.
        self._sides = (0, 2, 3, 1) if is_by_rows else (3, 1, 0, 2)
        self._ways: list[dict[int, tuple[int, Glyph]]] = []  # By open sides: the price, and the glyph.
        for cell, glyphs in prices.items():
            rim = sum(1 << side for side, near in enumerate(around(cell)) if near not in prices)
            dearest_first = sorted(((price, glyph) for glyph, price in glyphs.items()), reverse=True)
            self._ways.append(
                {OPEN_BITS[way[1]]: way for way in dearest_first if not OPEN_BITS[way[1]] & rim}
            )
        self._to_go = self._costs_to_go()

    def _costs_to_go(self) -> list[NDArray[np.int16]]:
        """For each die and each front, the least that it and the rest can cost with no clash."""
        tables = [np.zeros(2 << self._width, np.int16)]
        for lane, ways in zip(self._lanes[::-1], self._ways[::-1], strict=True):
            stop_if_unwanted()
            after = tables[-1].reshape(2, -1, 2, 1 << lane)
            before = np.full_like(after, _NEVER)
            for sides, (price, _) in ways.items():
                above, below, behind, ahead = (sides >> side & 1 for side in self._sides)
                cheapest = before[behind, :, above]
                np.minimum(cheapest, after[ahead, :, below] + price, out=cheapest)
            tables.append(before.ravel())
        return tables[::-1]

    def designs(self) -> Iterator[PricedDesign]:
        """May assume that there is one."""
        start = Propagator(self._problem)
        start.propagate(list(range(len(self._cells))))
        cost, is_found = int(self._to_go[0][0]), False
        while not is_found:
            for state in self._depth_first(start, 0, 0, cost):
                ways = zip(self._ways, state.left, strict=True)
                glyphs = (each[left.bit_length() - 1][1] for each, left in ways)
                is_found = True
                yield PricedDesign(cost, Board(zip(self._cells, glyphs, strict=True)))
            cost += 1

    def _depth_first(self, state: Propagator, die: int, front: int, budget: int) -> Iterator[Propagator]:
        if die == len(self._cells):
            yield state
            return
        lane, (_, below, _, ahead) = self._lanes[die], self._sides
        kept = front & ~(1 << lane | 1 << self._width)
        for sides in each_of(state.left[die]):
            left = budget - self._ways[die][sides][0]
            following = kept | (sides >> below & 1) << lane | (sides >> ahead & 1) << self._width
            if self._to_go[die + 1][following] <= left:
                after = state.copy()
                after.left[die] = 1 << sides
                is_sound = after.propagate([die]) is None
                self._spend(after.work + _STEPS_FOR_A_TRY)
                if is_sound:
                    yield from self._depth_first(after, die + 1, following, left)

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        self._stop.add(steps)
        if self._steps_left < 0:
            raise GaveUpError(
                msg_n(
                    "the solver gave up: this needs more than its {count} step",
                    "the solver gave up: this needs more than its {count:,} steps",
                    STEPS,
                )
            )


def cheapest_designs(prices: Prices, loops: int | None = None) -> Iterator[PricedDesign]:
    """Each of those that cost the least, with the cheaper of two corners. May raise GaveUpError."""
    extent = Extent.of(prices)
    is_by_rows = extent.width <= extent.height
    prices = {
        cell: prices[cell] for cell in sorted(prices, key=lambda cell: cell[:: -1 if is_by_rows else 1])
    }
    if not (problem := flat_problem(prices, loops)):
        return
    if (narrowest := min(extent.width, extent.height)) > WIDEST:
        raise GaveUpError(
            msg_n(
                "the solver gave up: this is {count} cell across at its narrowest, and the limit is {limit}",
                "the solver gave up: this is {count} cells across at its narrowest, and the limit is {limit}",
                narrowest,
                limit=WIDEST,
            )
        )
    if next(answers(problem), None):
        yield from _CheapestSearch(problem, prices, is_by_rows).designs()
