"""Best-first expectimax. Each round plays a turn from the positions that play is likeliest to reach.

Values are whole numbers. Attention is not, but it is only added, multiplied and divided, in a fixed order,
which every machine rounds alike.
"""

from typing import Any

import numpy as np

from knotdice.bots.deep.model import (
    GROUPS,
    KINDS,
    MOST_ROLLS,
    ODDS,
    Array,
    Model,
    Rows,
    Turns,
    best_by_group,
    by_choice,
    distinct_rows,
)
from knotdice.jobs.stopping import stop_if_unwanted

_CHOICE_OF = np.repeat(np.arange(1 + MOST_ROLLS), [1] + [KINDS] * MOST_ROLLS)
_CHANCE_OF = np.concatenate(([1], *[ODDS / ODDS.sum()] * MOST_ROLLS))
_AT_ONCE = 4096  # So many rows stay in the processor's cache while they are judged.
_FIRST_DOUBTS = 3  # The choice in hand is the one that counts, so its runners-up get more attention.
_PATIENCE = 2000  # Against a rival, a value shrinks by one part in this each turn: win soon, and lose late.


class _Expansion:
    """The turns from some earlier positions. Those that transpose lead to one row, which is judged once."""

    def __init__(self, model: Model[Any], parents: Array, turns: Turns, first: int) -> None:
        firsts, self.child = distinct_rows(turns.after)
        self.rows = turns.after[firsts]
        self.parents, self.parent, self.group = parents, turns.parent, turns.group
        self.slot = self.parent * GROUPS + self.group
        self.nodes = slice(first, first + len(firsts))
        self.model = model

    def back_up(self, values: Array, slips: int) -> None:
        self.values = self.model.sign * values[self.nodes][self.child]
        if self.model.sign < 0:
            self.values -= np.sign(self.values) * (np.abs(self.values) // _PATIENCE)
        self.best = groups = best_by_group(len(self.parents), self.parent, self.group, self.values)
        if slips:
            shortfall = self.best.ravel()[self.slot] - self.values
            mean = self._by_slot(shortfall) // np.maximum(self._by_slot(None), 1)
            groups = groups - mean.astype(np.int64).reshape(groups.shape) * slips // 1000
        self.choices = by_choice(groups)
        values[self.parents] = self.choices.max(axis=1)

    def pass_down(self, attention: Array, doubt: int, shared: bool) -> None:
        """Equally good turns share their parent's attention, except in the choice in hand."""
        turns = _nearness(self.best.ravel()[self.slot] - self.values, doubt)
        if shared:
            turns /= self._by_slot(turns)[self.slot]
        choices = _nearness(self.choices.max(axis=1, keepdims=True) - self.choices, doubt)
        groups = choices[:, _CHOICE_OF] * _CHANCE_OF * attention[self.parents, None]
        attention[self.nodes] = np.bincount(self.child, turns * groups.ravel()[self.slot])

    def _by_slot(self, amounts: Array | None) -> Array:
        return np.bincount(self.slot, amounts, len(self.parents) * GROUPS)


def _nearness(shortfall: Array, doubt: int) -> Array:
    nearness = doubt / (doubt + shortfall)
    nearness *= nearness
    squared: Array = nearness * nearness
    return squared


class Tree:
    """A search tree. Node 0 is the position in hand, and `first` has the turns from it."""

    def __init__(self, model: Model[Any], first: Turns) -> None:
        self.model = model
        self.work = 0
        self._rounds: list[_Expansion] = []
        self._values = np.zeros(1, np.int64)
        self._is_leaf = np.zeros(1, bool)
        self._add(np.zeros(1, np.intp), first)

    @property
    def values(self) -> Array:
        """Of the first turns, to the player who makes them."""
        return self._rounds[0].values

    def grow(self, count: int) -> bool:
        """Play a turn from up to so many more positions. False if everything is settled."""
        attention = np.ones(len(self._values))
        self._rounds[0].pass_down(attention, _FIRST_DOUBTS * self.model.doubt, shared=False)
        for each in self._rounds[1:]:
            each.pass_down(attention, self.model.doubt, shared=True)
        leaves = np.flatnonzero(self._is_leaf)
        if not len(leaves):
            return False
        if len(leaves) > count:
            least = np.partition(attention[leaves], -count)[-count]
            leaves = leaves[attention[leaves] >= least]
            leaves = np.sort(leaves[np.argsort(-attention[leaves], kind="stable")[:count]])
        self._is_leaf[leaves] = False
        self.work += len(leaves)
        self._add(leaves, self.model.turns(self._rows(leaves)))
        return True

    def _rows(self, nodes: Array) -> Rows:
        spans = ((each.rows, each.nodes.start, each.nodes.stop) for each in self._rounds)
        return np.concatenate(
            [rows[nodes[(start <= nodes) & (nodes < stop)] - start] for rows, start, stop in spans]
        )

    def _add(self, parents: Array, turns: Turns) -> None:
        latest = _Expansion(self.model, parents, turns, len(self._values))
        judged = []
        for start in range(0, len(latest.rows), _AT_ONCE):
            stop_if_unwanted()
            judged.append(self.model.evaluate(latest.rows[start : start + _AT_ONCE]))
        self._values = np.concatenate([self._values, *(values for values, _ in judged)])
        self._is_leaf = np.concatenate([self._is_leaf, *(~settled for _, settled in judged)])
        self._rounds.append(latest)
        for each in reversed(self._rounds):
            each.back_up(self._values, self.model.slips)
