"""The advanced game's set-up as rows of numbers: a contest over the starter's chance to win at once."""

import numpy as np

from knotdice.bots.deep.model import (
    KIND_OF,
    KINDS,
    PATTERNS,
    PATTERNS_OF,
    UNROLLED,
    Array,
    Model,
    Rows,
    Turns,
    kind_of,
)
from knotdice.bots.values import WIN
from knotdice.engine.chance import Draws
from knotdice.games.yarn.model import CELLS, LENGTH, YarnModel, has_winning_strand
from knotdice.games.yarn.rules import Yarn, YarnState

# A row has the nine patterns, with 0 for a gap, and then how many loose dice there are of each kind.
_LOOSE = slice(CELLS, CELLS + KINDS)
_TURNS = np.array([(patterns * 4)[:4] for patterns in PATTERNS_OF], np.uint8)
_SAMPLES = 12


class SetUpModel(Model[YarnState]):
    """The model of laying the tangle. It finishes one at random, in the same ways for every position."""

    doubt = WIN // 20

    def __init__(self, game: Yarn, state: YarnState, luck: Draws) -> None:
        self.play = YarnModel(game, presses=False)
        self._opening = self.play.encode(state, 1 - game.first)
        numbers = np.array([luck.below(1 << 16) for _ in range(2 * _SAMPLES * CELLS)])
        self._order, self._turn = numbers.reshape(2, _SAMPLES, CELLS)
        self.work = {2: 8, 3: 40, 4: 12}.get(len(state.loose), 0)  # Only the last dice repay a search.

    def encode(self, state: YarnState, mover: int) -> Array:
        row = np.zeros(LENGTH, np.uint8)
        row[:CELLS] = self.play.encode(state, mover)[:CELLS]
        row[_LOOSE] = np.bincount(np.array([kind_of(die) for die in state.loose], np.intp), minlength=KINDS)
        return row

    def turns(self, rows: Rows) -> Turns:
        offers = rows[:, _LOOSE][:, KIND_OF[PATTERNS]] > 0
        parent, cell, offer = np.nonzero((rows[:, :CELLS] == 0)[:, :, None] & offers[:, None, :])
        after, every = rows[parent], np.arange(len(parent))
        after[every, cell] = PATTERNS[offer]
        after[every, CELLS + KIND_OF[PATTERNS[offer]]] -= 1
        # Where no die may be placed, one would be rerolled. That is too rare to weigh, so any is let through.
        allowed = ~has_winning_strand(after)
        allowed |= np.bincount(parent, allowed, len(rows))[parent] == 0
        return Turns(after[allowed], parent[allowed], np.full(allowed.sum(), UNROLLED))

    def evaluate(self, rows: Rows) -> tuple[Array, Array]:
        loose = rows[:, _LOOSE].sum(axis=1, dtype=np.int64)
        row, sample = np.nonzero(np.arange(_SAMPLES) < np.where(loose, _SAMPLES, 1)[:, None])
        tangles = np.tile(self._opening, (len(row), 1))
        tangles[:, :CELLS] = self._finished(rows[row], sample)
        chances, _ = self.play.evaluate(tangles)
        values = np.bincount(row, chances).astype(np.int64) // np.bincount(row)
        # The first player is to move when an even number of dice are loose.
        return np.where(loose % 2, -values, values), loose == 0

    def _finished(self, rows: Rows, sample: Array) -> Array:
        cells = rows[:, :CELLS]
        places = np.argsort(self._order[sample] + (1 << 16) * (cells != 0), axis=1, kind="stable").argsort(
            axis=1
        )
        kinds = (places[:, :, None] >= rows[:, None, _LOOSE].cumsum(axis=2, dtype=np.int64)).sum(axis=2)
        return np.where(cells != 0, cells, _TURNS[np.minimum(kinds, KINDS - 1), self._turn[sample] % 4])
