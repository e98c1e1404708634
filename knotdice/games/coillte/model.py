"""Tri na Coillte as rows of numbers. A position is worth the mover's exact chance of a capture this turn."""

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
from knotdice.bots.values import WIN
from knotdice.games.coillte.rules import CoillteState
from knotdice.games.duels.planes import (
    ENTRIES,
    FIRSTS,
    LANES,
    LASTS,
    OPENS,
    SIZE,
    along,
    bit,
    facing,
    moved,
    patterns_at,
    planes_of,
)

# A row has the four planes, the mover's token and the other as bits, two kinds of die, and the barred entry.
_OWN, _OTHER, _TREE, _CHASE, _BARRED, _LENGTH = 4, 5, 6, 7, 8, 12
_STEPS = np.array([int(np.argmax(kind == KIND_OF)).bit_count() - 1 for kind in range(KINDS)])
_LONGEST_RUN = int(_STEPS.max())
_FAR = _LONGEST_RUN + 1
_EVERY_ENTRY = np.arange(len(ENTRIES))
_OPPOSITE = np.array([ENTRIES.index((side.opposite, line)) for side, line in ENTRIES])
_CELLS = 1 << np.arange(SIZE**2)
_PLACE = np.zeros(1 << SIZE**2, np.uint8)
_PLACE[_CELLS] = np.arange(SIZE**2)
_APART = np.array(
    [[abs(a % SIZE - b % SIZE) + abs(a // SIZE - b // SIZE) for a in range(16)] for b in range(16)]
)
_CLOSING_IN = WIN // 1000  # For each step nearer. It makes chances, and brings the game to an end.


def _pushed(columns: Array, entry: Array) -> tuple[Array, Array]:
    """The planes, with a gap where the die goes in, and the tokens."""
    shifted = columns[: _OTHER + 1] & ~LANES[entry] | along(columns[: _OTHER + 1], entry)
    tokens = shifted[_OWN:]
    return shifted[:_OWN], np.where(tokens == 0, FIRSTS[entry], tokens)


def _runs(planes: Array, start: Array) -> list[Array]:
    """The cells that are within each number of steps."""
    joins, reached = planes & facing(planes), [start]
    for _ in range(_LONGEST_RUN):
        last = reached[-1]
        north, east, south, west = (moved(last & joins[side], side) for side in range(4))
        reached.append(last | north | east | south | west)
    return reached


def _steps_apart(planes: Array, tokens: Array) -> Array:
    return np.asarray(sum((reached & tokens[1] == 0).view(np.uint8) for reached in _runs(planes, tokens[0])))


class CoillteModel(Model[CoillteState]):
    """The model of Tri na Coillte, on bitboards."""

    dtype = np.uint16
    work = 160
    doubt = WIN // 10

    def __init__(self, presses: bool) -> None:
        """Pressing, it closes in, and prefers positions in which a rival could easily go wrong."""
        self.presses = presses
        self.slips = 60 * presses

    def encode(self, state: CoillteState, mover: int) -> Array:
        tokens = (bit(state.tokens[seat]) for seat in (1 - mover, mover))
        kinds = map(kind_of, (state.tree, state.chase))
        barred = ENTRIES.index(state.barred) if state.barred else len(ENTRIES)
        return np.array([*planes_of(state.grid.board), *tokens, *kinds, barred, 0, 0, 0], np.uint16)

    def turns(self, rows: Rows) -> Turns:
        # Any pattern may be rolled, and those of the tree may be pushed as it is.
        offers = np.column_stack((KIND_OF[PATTERNS] == rows[:, _TREE, None], np.ones((len(rows), 15), bool)))
        entries = rows[:, _BARRED, None] != _EVERY_ENTRY
        parent, entry, offer = np.nonzero(entries[:, :, None] & offers[:, None, :])
        rolls, pattern = offer >= len(PATTERNS), PATTERNS[offer % len(PATTERNS)]
        columns = rows.T[: _CHASE + 1, parent]
        planes, (own, other) = _pushed(columns, entry)
        planes |= OPENS[:, pattern] * FIRSTS[entry]
        chase = np.where(rolls, columns[_TREE], columns[_CHASE])
        reach = np.choose(_STEPS[chase], _runs(planes, own))
        pushes = np.zeros((len(parent), _LENGTH), np.uint16)
        pushes[:, :_OWN], pushes[:, _OWN], pushes[:, _CHASE] = planes.T, other, chase
        pushes[:, _TREE], pushes[:, _BARRED] = KIND_OF[patterns_at(columns, LASTS[entry])], _OPPOSITE[entry]
        push, cell = np.divmod(
            np.flatnonzero(np.unpackbits(reach.astype("<u2").view(np.uint8), bitorder="little")), 16
        )
        after = pushes[push]
        after[:, _OTHER] = _CELLS[cell]
        return Turns(after, parent[push], np.where(rolls, rolled(KIND_OF[pattern]), UNROLLED)[push])

    def evaluate(self, rows: Rows) -> tuple[Array, Array]:
        caught, needed = rows[:, _OWN] == rows[:, _OTHER], _steps_needed(rows)
        tree, chase = rows[:, _TREE], rows[:, _CHASE]
        sure = needed[np.arange(len(rows)), tree] <= _STEPS[chase]
        values = np.where(sure, WIN, WIN * ((needed <= _STEPS[tree, None]) @ ODDS) // ODDS.sum())
        settled = caught | (values == WIN)
        # A capture that is made is worth a little more than one that is sure.
        values -= values // 1000
        if self.presses:
            values += ~settled * _CLOSING_IN * _APART[_PLACE[rows[:, _OWN]], _PLACE[rows[:, _OTHER]]]
        return np.where(caught, -WIN, values), settled


def _steps_needed(rows: Rows) -> Array:
    """By the kind of die that is pushed: the shortest run to the other token, or _FAR."""
    columns = np.ascontiguousarray(rows.T)
    planes, tokens = _pushed(columns[:, None, :], _EVERY_ENTRY[:, None])
    # No die does better than a crossing, which rules most pushes out.
    hopeful = _steps_apart(planes | FIRSTS[:, None], tokens) < _FAR
    entry, row = np.nonzero(hopeful & (_EVERY_ENTRY[:, None] != columns[_BARRED]))
    planes = planes[:, None, entry, row] | OPENS[:, PATTERNS, None] * FIRSTS[entry]
    steps = _steps_apart(planes, tokens[:, None, entry, row].repeat(len(PATTERNS), axis=1))
    needed = np.full((KINDS, len(ENTRIES), len(rows)), _FAR, np.uint8)
    for kind in range(KINDS):
        needed[kind, entry, row] = steps[KIND_OF[PATTERNS] == kind].min(axis=0)
    fewest: Array = needed.min(axis=1).T
    return fewest
