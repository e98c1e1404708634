"""Where a die can be placed, and where a child can then travel."""

from typing import NamedTuple

import numpy as np

from knotdice.bots.deep.model import Array, Rows
from knotdice.bots.deep.strands import EXIT, NO_WAY
from knotdice.games.distance.deep.rows import BESIDE, CELLS, CHILDREN, LENGTH, RIVALS, WRAP, children_of

_SIDES = np.arange(4)
_EVERY_PATTERN = np.arange(16)


class Landings(NamedTuple):
    """The strands that lead from some spaces to a space."""

    source: Array  # The index of the space that each set out from.
    end: Array
    crossed: Array  # It went over the new die.


class NewDice(NamedTuple):
    """Some ways to add a die to a position."""

    row: Array
    cell: Array
    pattern: Array


class Journeys(NamedTuple):
    """The journeys that some new dice open."""

    die: Array  # Its index among the new dice.
    child: Array  # Which of the mover's two goes.
    end: Array


def follow_strands(rows: Rows, row: Array, space: Array, new: tuple[Array, Array] | None = None) -> Landings:
    """From each space, on the table of its row. `new` has a cell and a pattern to add to that table."""
    cells, bases = rows.ravel(), row * LENGTH
    source = np.arange(len(space)).repeat(len(_SIDES))
    heading, at = np.tile(_SIDES, len(space)), space[source]
    crossed = np.zeros(len(source), bool)
    landed = [(source[:0], at[:0], crossed[:0])]
    dice_crossed = 0
    while len(source):
        at = at + BESIDE[heading & 3] & WRAP
        pattern = cells[bases[source] + at]
        if new:
            is_new = at == new[0][source]
            pattern = np.where(is_new, new[1][source], pattern)
            crossed |= is_new
        heading = EXIT[pattern, heading]
        going = np.flatnonzero(heading != NO_WAY)
        if dice_crossed:
            ends = np.flatnonzero(pattern == 0)
            # Over the new die alone, a child would only hop.
            landed.append((source[ends], at[ends], crossed[ends] & (dice_crossed > 1)))
            heading = heading[going]
        else:
            # Two strands leave by each open side, in opposite senses.
            side = going & 3
            heading = np.concatenate((heading[going], EXIT[pattern[going], side + 4]))
            going = np.concatenate((going, going))
        source, at, crossed = source[going], at[going], crossed[going]
        dice_crossed += 1
    return Landings(*map(np.concatenate, zip(*landed, strict=True)))


def placements(rows: Rows, may_clash: bool) -> NewDice:
    """Each die that fits where a journey might reach it."""
    row, cell = _spaces_in_reach(rows)
    neighbours = rows[row[:, None], cell[:, None] + BESIDE & WRAP]
    paths = _as_pattern(neighbours >> (_SIDES ^ 2) & 1)
    fits = _EVERY_PATTERN & paths != 0
    if not may_clash:
        fits &= _EVERY_PATTERN & _as_pattern(neighbours != 0) == paths
    space, pattern = np.nonzero(fits)
    return NewDice(row[space], cell[space], pattern.astype(np.uint8))


def _spaces_in_reach(rows: Rows) -> tuple[Array, Array]:
    """The row and cell of each free space that is beside a child, or at the end of a strand from one."""
    children = children_of(rows)
    row_of_child = np.arange(len(rows)).repeat(CHILDREN)
    landings = follow_strands(rows, row_of_child, children.ravel())
    # A row and a cell are one number here, so that repeats can be dropped.
    at_an_end = row_of_child[landings.source] * CELLS + landings.end
    beside = row_of_child.repeat(len(BESIDE)) * CELLS + (children.reshape(-1, 1) + BESIDE & WRAP).ravel()
    row, cell = np.divmod(np.unique(np.concatenate((at_an_end, beside))), CELLS)
    is_free = (rows[row, cell] == 0) & (children[row] != cell[:, None]).all(axis=1)
    return row[is_free], cell[is_free]


def _as_pattern(by_side: Array) -> Array:
    patterns: Array = (by_side @ (1 << _SIDES))[:, None]
    return patterns


def journeys(rows: Rows, dice: NewDice) -> Journeys:
    """A *traveller* is one of the mover's children with one of the dice. Each round follows one more leg."""
    children = children_of(rows)[dice.row]
    are_apart = children[:, 0] != children[:, 1]  # Otherwise the second would only repeat the first.
    die, child = np.nonzero(np.column_stack((np.ones(len(children), bool), are_apart)))
    home, rivals = children[die, child], children[die, RIVALS]
    has_bounced = np.zeros((len(die), 2, 2), bool)  # By traveller, rival, and whether it had crossed.
    traveller, space, had_crossed = np.arange(len(die)), home, np.zeros(len(die), bool)
    arrivals = [traveller[:0]]  # Each a traveller and a cell, as one number.
    while len(traveller):
        its_die = die[traveller]
        new = (dice.cell[its_die], dice.pattern[its_die])
        source, end, crossed = follow_strands(rows, dice.row[its_die], space, new)
        traveller, crossed = traveller[source], crossed | had_crossed[source]

        on_first, on_second = end == rivals[traveller, 0], end == rivals[traveller, 1]
        bounces = on_first | on_second
        arrives = crossed & ~bounces & (end != home[traveller])
        arrivals.append((traveller * CELLS + end)[arrives])

        # Only a bounce that has not been tried sets off again.
        tried = has_bounced.copy()
        has_bounced[traveller[bounces], 1 - on_first[bounces], crossed[bounces].astype(np.intp)] = True
        traveller, rival, over = np.nonzero(has_bounced & ~tried)
        space, had_crossed = rivals[traveller, rival], over.astype(bool)
    traveller, end = np.divmod(np.unique(np.concatenate(arrivals)), CELLS)
    return Journeys(die[traveller], child[traveller], end)
