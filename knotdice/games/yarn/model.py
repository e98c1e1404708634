"""A Celtic Yarn as rows of numbers. A position is worth the mover's exact chance of a win this turn."""

from typing import NamedTuple

import numpy as np

from knotdice.bots.deep.model import (
    KIND_OF,
    KINDS,
    ODDS,
    PATTERNS,
    UNROLLED,
    Array,
    Model,
    Rows,
    Turns,
    kind_of,
    rolled,
)
from knotdice.bots.deep.strands import EXIT, NO_WAY
from knotdice.bots.values import WIN
from knotdice.core.board import beside
from knotdice.core.faces import OPEN_BITS, SIDES, TURNS, Side
from knotdice.engine.pushing import Grid, lane
from knotdice.games.yarn.rules import ADVANCED, SHORTEST_WIN, SIZE, STEPS_UP, Yarn, YarnPhase, YarnState

# A row has the nine patterns, the mover's kind of die and the other's, the mover's seat, a mark of loss,
# and a mark that this is the first push of a fair start.
CELLS = SIZE**2
_OWN, _OTHER, _SEAT, _LOST, _FAIR_START, LENGTH = 9, 10, 11, 12, 13, 16
_NONE = KINDS  # In place of a kind: no die, or one that must be rolled.
_GRID = Grid.empty(SIZE)
# By seat: the cells of each of its lanes, and for each cell, the one whose die a push brings to it.
_LANES = np.array(
    [
        [
            [_GRID.cells.index(cell) for cell in lane(SIZE, side, line)]
            for side in sides
            for line in range(SIZE)
        ]
        for sides in map(Yarn(2).sides, (0, 1))
    ]
)
_BROUGHT = np.array(
    [
        [[each[each.index(at) - 1] if at in each else at for at in range(LENGTH)] for each in lanes]
        for lanes in _LANES.tolist()
    ]
)
_STEPS_UP = np.zeros((KINDS, KINDS), bool)
for _face, _glyphs in STEPS_UP.items():
    _STEPS_UP[KIND_OF[OPEN_BITS[TURNS[_face][0]]], [KIND_OF[OPEN_BITS[glyph]] for glyph in _glyphs]] = True

# A strand is followed as one number: 8 times the cell that it is about to cross, and its heading.
_STOPPED = 8 * CELLS
_OUT_ON_TOP = _STOPPED + 1  # And the side.


def _onwards(cell: int, heading: int, pattern: int) -> int:
    if (beyond := int(EXIT[pattern, heading])) == NO_WAY:
        return _STOPPED
    near = beside(_GRID.cells[cell], SIDES[beyond % 4])
    if _GRID.holds(near):
        return 8 * _GRID.cells.index(near) + beyond
    return _OUT_ON_TOP + beyond if beyond < 4 else _STOPPED


_ONWARDS = np.array([_onwards(*divmod(at, 8), pattern) for at in range(_STOPPED) for pattern in range(16)])
_IS_LONG = np.array([cells.bit_count() >= SHORTEST_WIN for cells in range(1 << CELLS)])
# A winning strand ends on two sides, so it is found from one of any three.
_STARTS = [(_GRID.cells.index(lane(SIZE, side, line)[0]), side) for side in SIDES[:3] for line in range(SIZE)]


def has_winning_strand(rows: Rows) -> Array:
    won, cells = np.zeros(len(rows), bool), rows.ravel()
    for first, side in _STARTS:
        # The first die is crossed without a search for it.
        at = _ONWARDS[(8 * first + Side(side).opposite) * 16 :][rows[:, first]]
        live = np.flatnonzero(at < _STOPPED)
        base, at, visited = live * rows.shape[1], at[live], np.full(len(live), 1 << first)
        steps = 1
        while len(base):
            cell = at >> 3
            visited |= 1 << cell
            at = _ONWARDS[at << 4 | cells[base + cell]]
            steps += 1
            if steps >= SHORTEST_WIN and not steps % 2:
                out = np.flatnonzero((at >= _OUT_ON_TOP) & (at != _OUT_ON_TOP + side))
                won[base[out[_IS_LONG[visited[out]]]] // rows.shape[1]] = True
            live = np.flatnonzero(at < _STOPPED)
            base, at, visited = base[live], at[live], visited[live]
    return won


class _Pushes(NamedTuple):
    """Some ways to push a die into some tangles."""

    row: Array
    kind: Array
    fallen: Array  # The pattern of the die that falls out.
    after: Rows
    won: Array


def _legal_pushes(rows: Rows, offers: Array) -> _Pushes:
    """With a fair start a push may not win, unless every push of that die would."""
    pushes = _every_push(rows, offers)
    if not rows[:, _FAIR_START].any():
        return pushes
    row, kind, _, after, won = pushes
    after[:, _FAIR_START] = 0
    can_miss = np.zeros((len(rows), KINDS), bool)
    can_miss[row[~won], kind[~won]] = True
    is_unfair = won & (rows[row, _FAIR_START] == 1) & can_miss[row, kind]
    return _Pushes(*(each[~is_unfair] for each in pushes))


def _every_push(rows: Rows, offers: Array) -> _Pushes:
    """Of the patterns that each row is offered."""
    lanes, every = _LANES[rows[:, _SEAT]], np.arange(len(rows))[:, None]
    shifted = rows[every[:, :, None], _BROUGHT[rows[:, _SEAT]]]
    row, offer = np.nonzero(offers)
    after = shifted[row].reshape(-1, LENGTH)
    pattern = PATTERNS[offer].repeat(lanes.shape[1])
    after.ravel()[np.arange(0, after.size, LENGTH) + lanes[row, :, 0].ravel()] = pattern
    fallen = rows[every, lanes[:, :, -1]][row].ravel()
    return _Pushes(row.repeat(lanes.shape[1]), KIND_OF[pattern], fallen, after, has_winning_strand(after))


class YarnModel(Model[YarnState]):
    """The model of A Celtic Yarn, once its tangle is laid."""

    doubt = WIN // 10

    def __init__(self, game: Yarn, presses: bool) -> None:
        """Pressing, it prefers positions in which a rival could easily go wrong."""
        self.is_advanced = game.has(ADVANCED)
        self.work = 1200 if self.is_advanced else 80
        self.slips = 60 * presses

    def encode(self, state: YarnState, mover: int) -> Array:
        row = np.zeros(LENGTH, np.uint8)
        row[:CELLS] = [OPEN_BITS[die.top] if die else 0 for die in state.grid.slots]
        if state.ended:
            row[_LOST] = 1
        else:
            own, other = state.hands[1 - mover], state.hands[mover]
            row[_OWN] = (
                kind_of(own) if own and state.phase not in (YarnPhase.SET_UP, YarnPhase.MUST_ROLL) else _NONE
            )
            row[_OTHER], row[_SEAT] = kind_of(other) if other and not self.is_advanced else 0, 1 - mover
            row[_FAIR_START] = state.is_fair_start
        return row

    def turns(self, rows: Rows) -> Turns:
        parent, kind, fallen, after, won = _legal_pushes(rows, self._offers(rows))
        held = rows[parent, _OWN]
        after[:, _SEAT] ^= 1
        if self.is_advanced:
            push, stepped_up = np.nonzero(_STEPS_UP[KIND_OF[fallen]])
            group = np.where(held == _NONE, rolled(kind), UNROLLED)[push]
            after = after[push]
            after[:, _OWN] = stepped_up
        else:
            after[:, _OWN], after[:, _OTHER] = after[:, _OTHER], KIND_OF[fallen]
            push = np.concatenate((np.arange(len(kind)), unrolled := np.flatnonzero(kind == held)))
            after, group = after[push], np.concatenate((rolled(kind), np.full(len(unrolled), UNROLLED)))
        after[won[push], CELLS:] = np.arange(CELLS, LENGTH) == _LOST
        return Turns(after, parent[push], group)

    def evaluate(self, rows: Rows) -> tuple[Array, Array]:
        lost, held = rows[:, _LOST] == 1, rows[:, _OWN]
        # The die in hand is tried first, since it often wins, and then no other face matters.
        sure = self._winning_kinds(rows, (KIND_OF[PATTERNS] == held[:, None]) & ~lost[:, None]).any(axis=1)
        others = self._offers(rows) & (KIND_OF[PATTERNS] != held[:, None]) & ~(lost | sure)[:, None]
        values = np.where(sure, WIN, WIN * (self._winning_kinds(rows, others) @ ODDS) // ODDS.sum())
        # A win that is made is worth a little more than one that is sure.
        return np.where(lost, -WIN, values - values // 1000), lost | (values == WIN)

    def _offers(self, rows: Rows) -> Array:
        held = rows[:, _OWN, None]
        offers: Array = (KIND_OF[PATTERNS] == held) | (held == _NONE) | (not self.is_advanced)
        return offers

    def _winning_kinds(self, rows: Rows, offers: Array) -> Array:
        kinds, used = np.zeros((len(rows), KINDS), bool), np.flatnonzero(offers.any(axis=1))
        pushes = _legal_pushes(rows[used], offers[used])
        kinds[used[pushes.row[pushes.won]], pushes.kind[pushes.won]] = True
        return kinds
