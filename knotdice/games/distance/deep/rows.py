"""How a position of Distance for two lies in a row of bytes.

First comes the pattern of each cell of the table, or 0 for a space. A cell is one number, and the edges wrap
round: no game of one set reaches so far. Then come the *counts*, of two bytes each.
"""

import numpy as np

from knotdice.bots.deep.model import Array, Rows
from knotdice.core.board import STEPS, Cell
from knotdice.core.faces import OPEN_BITS
from knotdice.games.distance.rules import GAMES, DistanceState

WIDTH, CELLS = 23, 512
WRAP = CELLS - 1  # A mask that brings any sum of cells back on to the table.
BESIDE = np.array([east + WIDTH * south for east, south in STEPS])  # By side, what a step adds to a cell.
MOST_DICE = 15

# The counts: the cells of the mover's children and of the rival's, each pair in order; the dice in the pool;
# the mover's lead from the first game; and whether this is the last game.
OWN, RIVALS = slice(0, 2), slice(2, 4)
POOL, EARLIER_LEAD, IS_LAST_GAME = 4, 5, 6
CHILDREN, _COUNTS = 4, 8
LENGTH = CELLS + 2 * _COUNTS


def counts_of(rows: Rows) -> Array:
    """A view, so that writing to it changes the rows."""
    return rows[:, CELLS:].view(np.int16)


def children_of(rows: Rows) -> Array:
    return counts_of(rows)[:, :CHILDREN].astype(np.intp)


def cell_number(cell: Cell) -> int:
    return cell[0] + WIDTH * cell[1] & WRAP


def row_of(state: DistanceState, seat: int) -> Array:
    """With this seat as the mover."""
    row = np.zeros((1, LENGTH), np.uint8)
    for cell, glyph in state.page.board.glyphs.items():
        row[0, cell_number(cell)] = OPEN_BITS[glyph]
    counts = counts_of(row)[0]
    counts[OWN] = sorted(map(cell_number, state.children[seat]))
    counts[RIVALS] = sorted(map(cell_number, state.children[1 - seat]))
    counts[POOL] = 0 if state.over else len(state.pool)
    counts[EARLIER_LEAD] = sum(scores[seat] - scores[1 - seat] for scores in state.earlier)
    counts[IS_LAST_GAME] = len(state.earlier) + 1 == GAMES
    return row.ravel()


def pass_the_turn(rows: Rows) -> None:
    """In place: a die leaves the pool, and the rival becomes the mover."""
    counts = counts_of(rows)
    own = counts[:, OWN].copy()
    counts[:, OWN] = counts[:, RIVALS]
    counts[:, RIVALS.start], counts[:, RIVALS.start + 1] = own.min(axis=1), own.max(axis=1)
    counts[:, POOL] -= 1
    counts[:, EARLIER_LEAD] *= -1
