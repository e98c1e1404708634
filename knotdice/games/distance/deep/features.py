"""What the network is shown of a position. Its parts are the four children.

The stored weights go with these features, in this order, so a change here needs the network trained again.
"""

from itertools import product

import numpy as np

from knotdice.bots.deep.model import Array, Rows
from knotdice.bots.deep.network import NetworkInput, one_hot
from knotdice.core.board import STEPS
from knotdice.games.distance.deep.moves import follow_strands
from knotdice.games.distance.deep.rows import (
    CELLS,
    CHILDREN,
    LENGTH,
    MOST_DICE,
    POOL,
    WIDTH,
    WRAP,
    cell_number,
    children_of,
    counts_of,
)

# By child: its twin, its two rivals, and whether it is the mover's.
_TWIN, _EACH_RIVAL, _IS_MOVERS = [1, 0, 3, 2], ([2, 2, 0, 0], [3, 3, 1, 1]), [1, 1, 0, 0]
_DISTANCES = 13  # So many are told apart, and any greater counts as the last.
# A strand takes a child from 4 steps nearer its twin to 2 farther, or to another child, or back home.
_MOST_NEARER, _CHANGES = 4, 7
_TO_A_CHILD, _BACK_HOME = _CHANGES, _CHANGES + 1


def _shortest_offsets() -> Array:
    """For each difference between two cells, the fewest steps east and south that make it."""
    offsets = product(range(1 - WIDTH, WIDTH), repeat=2)
    shortest = {cell_number((x, y)): (x, y) for x, y in sorted(offsets, key=lambda at: -sum(map(abs, at)))}
    return np.array([shortest[difference] for difference in range(CELLS)])


_EAST, _SOUTH = _shortest_offsets().T
_STEPS_APART = np.abs(_EAST) + np.abs(_SOUTH)
_OFF_LINE = np.minimum(np.abs(_EAST), np.abs(_SOUTH))

# A view turns and mirrors the table, so that a child's twin is to its east and a little south.
_VIEWS = [
    np.array([[0, across], [down, 0]] if swap else [[across, 0], [0, down]])
    for swap, down, across in product((0, 1), (1, -1), (1, -1))
]
_VIEW_OF = 4 * (np.abs(_SOUTH) > np.abs(_EAST)) + 2 * (_SOUTH < 0) + (_EAST < 0)  # By the way to the twin.
# The cells that are looked at: those within two steps, and those a knight's move away.
_NEAR = np.array(
    [(x, y) for x, y in product(range(-2, 3), repeat=2) if 0 < abs(x) + abs(y) <= 2 or abs(x * y) == 2]
)
_NEAR_IN_VIEW = np.array([_NEAR @ view.T @ (1, WIDTH) for view in _VIEWS])
# By view and then pattern: whether there is a die, and whether each of its sides is open.
_DIE_IN_VIEW = np.array(
    [
        [pattern > 0, *(pattern >> STEPS.index(tuple(view @ step)) & 1 for step in STEPS)]
        for view, pattern in product(_VIEWS, range(16))
    ],
    np.float32,
)


def network_input(rows: Rows, scores: Array) -> NetworkInput:
    children = children_of(rows)
    row, cell = np.arange(len(rows)).repeat(CHILDREN), children.ravel()
    to_twin = children[:, _TWIN].ravel() - cell & WRAP
    pool = np.minimum(counts_of(rows)[:, POOL], MOST_DICE - 1)
    parts = (
        _dice_round(rows, row, cell, to_twin),
        _where_strands_lead(rows, children, row, to_twin),
        _standing(children, to_twin, scores.ravel().repeat(2), pool[row]),
    )
    facts = _capped_one_hot((pool, MOST_DICE), *((each, _DISTANCES) for each in scores.T))
    return NetworkInput(np.hstack(parts), np.arange(0, len(cell), CHILDREN), np.arange(len(rows)), facts)


def _dice_round(rows: Rows, row: Array, cell: Array, to_twin: Array) -> Array:
    view = _VIEW_OF[to_twin]
    patterns = rows.ravel()[(row * LENGTH)[:, None] + (cell[:, None] + _NEAR_IN_VIEW[view] & WRAP)]
    dice: Array = _DIE_IN_VIEW.take(patterns + 16 * view[:, None], axis=0)
    return dice.reshape(len(cell), -1)


def _where_strands_lead(rows: Rows, children: Array, row: Array, to_twin: Array) -> Array:
    cell = children.ravel()
    child, end, _ = follow_strands(rows, row, cell)
    apart_now, apart_there = _STEPS_APART[to_twin[child]], _STEPS_APART[(cell + to_twin)[child] - end & WRAP]
    result = (apart_there - apart_now + _MOST_NEARER).clip(0, _CHANGES - 1)
    result[(children[row[child]] == end[:, None]).any(axis=1)] = _TO_A_CHILD
    result[end == cell[child]] = _BACK_HOME
    results = np.zeros((len(cell), _BACK_HOME + 1), np.float32)
    results[child, result] = 1
    return results


def _standing(children: Array, to_twin: Array, score: Array, pool: Array) -> Array:
    is_movers = np.tile(_IS_MOVERS, len(children))
    to_rivals = (_STEPS_APART[(children[:, rival] - children).ravel() & WRAP] for rival in _EACH_RIVAL)
    turns_left = (pool + is_movers) // 2
    return _capped_one_hot(
        (is_movers, 2),
        (score, _DISTANCES),
        (_STEPS_APART[to_twin], _DISTANCES),
        (_OFF_LINE[to_twin], 4),
        (np.minimum(*to_rivals), 5),
        (turns_left, 5),
    )


def _capped_one_hot(*columns: tuple[Array, int]) -> Array:
    return one_hot(*((np.minimum(numbers, limit - 1), limit) for numbers, limit in columns))
