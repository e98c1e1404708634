"""Osbox as rows of numbers. A position is worth the lead, with the best knot that the mover can close."""

import numpy as np

from knotdice.bots.deep.model import PATTERNS, UNROLLED, Array, Model, Rows, Turns
from knotdice.bots.values import WIN
from knotdice.core.faces import Side
from knotdice.games.duels.planes import (
    ENTRIES,
    FIRSTS,
    LANES,
    OPENS,
    SIZE,
    along,
    facing,
    moved,
    patterns_at,
    planes_of,
    popcount,
)
from knotdice.games.osbox.rules import CROSSINGS, Osbox, OsboxState

# A row has the four planes, the mover's lead, and the mover's seat.
_LEAD, _SEAT, _LENGTH = 4, 5, 8
_FULL = (1 << SIZE**2) - 1
POINT = WIN // 100
_SAFE_LEAD = 12
_WITHIN = np.array([[0 < pattern == pattern & paths for pattern in range(16)] for paths in range(16)])
_WITHIN[0, 1] = True  # Where no path leads to the new die, any face will do.


def _dice(planes: Array) -> Array:
    dice: Array = planes[0] | planes[1] | planes[2] | planes[3]
    return dice


def _passed_round(ends: Array, planes: Array, sense: int) -> Array:
    """On each die, from one end of a piece of strand to its other, which is at the next open side."""
    others = np.empty_like(ends)
    for side in range(4):
        found = ends[side]
        for back in (3, 2, 1):
            earlier = (side - sense * back) % 4
            found = ends[earlier] | found & ~planes[earlier]
        others[side] = found & planes[side]
    return others


def _knots(planes: Array) -> Array:
    """By side, the dice at which a scoring knot is on top. Other strands are worn away from their ends."""
    north, east, south, west = joins = planes & facing(planes)
    knots = np.zeros_like(planes)
    bends = (north | south) & (east | west)
    live = np.flatnonzero(bends)
    planes, over, bends = planes[:, live], joins[:, live], bends[live]
    # A loop in one row or column runs between end-caps, over chains alone.
    for ahead in (Side.E, Side.S):
        straight = ~(planes[ahead - 1] | planes[(ahead + 1) % 4])
        runs = []
        for way in (ahead, ahead ^ 2):
            run = straight & planes[way] & ~planes[way ^ 2]
            for _ in range(SIZE - 1):
                run |= moved(run & over[way], way) & straight
            runs.append(run)
        over &= ~(runs[0] & runs[1])
    while len(live):
        under = _passed_round(over, planes, 1)
        left = _passed_round(under & facing(under), planes, -1)
        left &= facing(left)
        changed = _dice(left ^ over) != 0
        knots[:, live[~changed]] = left[:, ~changed]
        going = np.flatnonzero(changed & (_dice(left) & bends != 0))
        live, planes, over, bends = live[going], planes[:, going], left[:, going], bends[going]
    return knots


class OsboxModel(Model[OsboxState]):
    """The model of Osbox, on bitboards."""

    dtype = np.uint16
    unit = POINT
    work = 400
    doubt = 2 * POINT

    def __init__(self, game: Osbox, presses: bool) -> None:
        """Unless it presses for the win, a value is a lead, in units of POINT."""
        self.by_crossings = game.has(CROSSINGS)
        self.entries = np.array([[side in game.sides(seat) for side, _ in ENTRIES] for seat in (0, 1)])
        self.presses = presses
        self.slips = 100 * presses

    def encode(self, state: OsboxState, mover: int) -> Array:
        lead = (state.scores[1 - mover] - state.scores[mover]) % (1 << 16)
        return np.array([*planes_of(state.grid.board), lead, 1 - mover, 0, 0], np.uint16)

    def turns(self, rows: Rows) -> Turns:
        row, entry, planes = self._opened(rows)
        push, pattern = np.arange(len(row)).repeat(len(PATTERNS)), np.tile(PATTERNS, len(row))
        planes = planes[:, push] | OPENS[:, pattern] * FIRSTS[entry[push]]
        knots = _knots(planes)
        after = rows[row[push]]
        after[:, :_LEAD] = (planes & ~_dice(knots)).T
        after[:, _LEAD] = -(after[:, _LEAD] + self._points(knots))
        after[:, _SEAT] ^= 1
        return Turns(after, row[push], np.full(len(push), UNROLLED))

    def evaluate(self, rows: Rows) -> tuple[Array, Array]:
        dice = _dice(rows.T)
        full, lead = dice == _FULL, rows[:, _LEAD].astype(np.int16).astype(np.int64)
        lead += self._best_knots(rows)
        if not self.presses:
            return (POINT * lead).clip(-WIN, WIN), full
        # A lead is safer as the grid fills. Beyond a safe lead, ending the game is worth more than a knot.
        values = POINT * lead.clip(-_SAFE_LEAD, _SAFE_LEAD) + POINT // 100 * lead.clip(-1000, 1000)
        values += POINT // 10 * np.sign(lead) * popcount(dice)
        return np.where(full, WIN * np.sign(lead), values), full

    def _opened(self, rows: Rows) -> tuple[Array, Array, Array]:
        """For each way in: its row, its entry, and the planes with room made for the die."""
        dice = _dice(rows.T)
        row, entry = np.nonzero(self.entries[rows[:, _SEAT]] & (dice[:, None] & LANES != LANES))
        dice = dice[row]
        run = dice & FIRSTS[entry]
        for _ in range(SIZE - 2):
            run |= along(run, entry) & dice
        planes = np.ascontiguousarray(rows[:, :_LEAD].T).take(row, axis=1)
        return row, entry, planes & ~run | along(planes & run, entry)

    def _best_knots(self, rows: Rows) -> Array:
        """An open side that joins nothing never helps to close a knot, so such faces are not tried."""
        row, entry, planes = self._opened(rows)
        push, pattern = np.nonzero(_WITHIN[patterns_at(facing(planes), FIRSTS[entry])])
        points = self._points(
            _knots(planes.take(push, axis=1) | OPENS.take(pattern, axis=1) * FIRSTS[entry[push]])
        )
        best, scoring = np.zeros(len(rows), np.int64), np.flatnonzero(points)
        np.maximum.at(best, row[push[scoring]], points[scoring])
        return best

    def _points(self, knots: Array) -> Array:
        points: Array = popcount(knots).sum(axis=0) if self.by_crossings else popcount(_dice(knots))
        return points
