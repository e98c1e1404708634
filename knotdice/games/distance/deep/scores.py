"""The shortest chain of dice between two children, by a breadth-first search on bitboards.

A bitboard has a bit for each cell, in a column of 64-bit words. There is a column for each pair of children.
"""

import numpy as np

from knotdice.bots.deep.model import Array, Rows
from knotdice.games.distance.deep.rows import CELLS, MOST_DICE, WIDTH, children_of

_WORD = np.uint64(64)


def scores_of(rows: Rows) -> Array:
    """For each row, the mover's and the rival's."""
    children = children_of(rows).reshape(-1, 2)
    scores = np.zeros(len(children), np.int64)
    pair = np.flatnonzero(children[:, 0] != children[:, 1])
    unvisited = np.ascontiguousarray(_dice(rows)[:, pair])
    frontier, goal = (_neighbours(_one_cell(children[pair, child])) & unvisited for child in (0, 1))
    for length in range(1, 2 * MOST_DICE):
        arrived = (frontier & goal).any(axis=0)
        scores[pair[arrived]] = length
        going = np.flatnonzero(~arrived & frontier.any(axis=0))
        if not len(going):
            break
        pair, frontier, goal, unvisited = pair[going], frontier[:, going], goal[:, going], unvisited[:, going]
        unvisited &= ~frontier
        frontier = _neighbours(frontier) & unvisited
    return scores.reshape(-1, 2)


def _dice(rows: Rows) -> Array:
    words = np.packbits(rows[:, :CELLS] != 0, axis=1, bitorder="little").view("<u8")
    return words.repeat(2, axis=0).T


def _one_cell(cells: Array) -> Array:
    words = np.zeros((CELLS // 64, len(cells)), np.uint64)
    words[cells >> 6, np.arange(len(cells))] = np.uint64(1) << (cells & 63).astype(np.uint64)
    return words


def _neighbours(words: Array) -> Array:
    """The bits that a shift carries out of one word go into the next."""
    before, after = np.roll(words, 1, axis=0), np.roll(words, -1, axis=0)
    near = np.zeros_like(words)
    for step in (np.uint64(1), np.uint64(WIDTH)):
        near |= words << step | words >> step | before >> _WORD - step | after << _WORD - step
    return near
