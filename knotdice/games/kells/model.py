"""Kells as rows of numbers, with a learned chance of closing the knot."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from knotdice.bots.deep.model import (
    KIND_OF,
    KINDS,
    UNROLLED,
    Array,
    Model,
    Rows,
    Turns,
    distinct_rows,
    kind_of,
    rolled,
)
from knotdice.bots.deep.network import Network, NetworkInput, one_hot
from knotdice.bots.values import WIN
from knotdice.core.board import STEPS, TOUCHING, Extent
from knotdice.games.illumination.features import PATHS, SYMMETRIES, Hand, moved
from knotdice.games.illumination.rules import IlluminationState
from knotdice.games.kells.rules import DISCARDS_ALLOWED
from knotdice.store.resources import ASSETS

# A row is a square of cells whose edges wrap round, and then the hands from the mover on, and three counts.
SIDE, _CELLS, _SEATS = 16, 256, 4
LONGEST = SIDE - 3  # A longer knot would meet itself.
_HANDS, _POOL, _DISCARDS, _PLAYERS, _LENGTH = 256, 260, 261, 262, 264
_MIDDLE = SIDE // 2 * (SIDE + 1)
# A cell holds a die, or the sides from which paths lead into it, or the mark where the first die goes.
_DIE, _MARK = 16, 32
_BESIDE = np.array([east + SIDE * south for east, south in STEPS])
_POINT = WIN // 320  # What a point of score is worth beside the win.
_MOST_DICE = 24  # Larger numbers are all alike to the network.

_EVERY_HAND = [hand for size in range(3) for hand in combinations_with_replacement(range(KINDS), size)]
_HAND_SIZE = np.array(list(map(len, _EVERY_HAND)))


def _ways(hand: Hand, draws: bool) -> Iterator[tuple[int, int, int]]:
    """Each way to play from a hand: its group, the kind that is played, and the hand that is kept."""
    if draws:
        offers = [(rolled(kind), (*hand, kind)) for kind in range(KINDS)]
    else:
        offers = [(UNROLLED, hand)]
        for at in range(len(set(hand))):
            offers += [(rolled(kind, at), (*hand[:at], kind, *hand[at + 1 :])) for kind in range(KINDS)]
    for group, dice in offers:
        for at in map(dice.index, sorted(set(dice))):
            yield group, dice[at], _EVERY_HAND.index(tuple(sorted(dice[:at] + dice[at + 1 :])))


def _table_of_ways() -> Array:
    """By whether there is a pool, and by hand. The gaps are filled with a kind that no die has."""
    ways = [[list(_ways(hand, draws)) for hand in _EVERY_HAND] for draws in (False, True)]
    most = max(len(each) for by_hand in ways for each in by_hand)
    return np.array([[each + [(0, KINDS, 0)] * (most - len(each)) for each in by_hand] for by_hand in ways])


_WAYS = _table_of_ways()
_MAY_PLAY = np.array(
    [[kind < KINDS and KIND_OF[bits] in (-1, kind) for kind in range(6)] for bits in range(16)]
)
_FITS = np.array(
    [[bits and bits & gap >> 4 == gap & PATHS for bits in range(16)] for gap in range(256)], bool
)

# The network sees the cells round each open one, turned and mirrored so that those of a shape look alike.
_NEAR = [(x, y) for x in range(-3, 4) for y in range(-3, 4) if abs(x) + abs(y) <= 3]
_UPRIGHT = np.array([min(range(8), key=lambda each: moved(gap, SYMMETRIES[each])) for gap in range(256)])
_LOOKS_AT = np.array(
    [[x * _BESIDE[each.index(1)] + y * _BESIDE[each.index(2)] for x, y in _NEAR] for each in SYMMETRIES]
)
_SEEN_AS = np.array(
    [
        [cell >> bit & 1 for bit in (*map(each.index, range(4)), 4)]
        for each in SYMMETRIES
        for cell in range(64)
    ],
    np.float32,
)


@cache
def learned(course: str) -> Network:
    return Network.stored(ASSETS / "learned" / f"{course}-deep.npz")


def _open_cells(rows: Rows) -> tuple[Array, Array, Array]:
    """The row, the cell and the gap of each space where a die could go."""
    row, cell = np.divmod(np.flatnonzero((rows[:, :_CELLS] & (PATHS | _MARK)) != 0), _CELLS)
    dice = rows[row[:, None], (cell[:, None] + _BESIDE) % _CELLS] == _DIE
    return row, cell, rows[row, cell] & PATHS | dice @ (TOUCHING << np.arange(4))


class KellsModel(Model[IlluminationState]):
    """The model of Kells that `hard` searches."""

    sign = 1
    work = 600
    doubt = WIN // 25

    def __init__(self, network: Network, minds_score: bool) -> None:
        """Without the score, a value is the chance of a win, out of WIN."""
        self.network = network
        self.minds_score = minds_score

    def encode(self, state: IlluminationState, mover: int) -> Array:
        row, board = np.zeros(_LENGTH, np.uint8), state.page.board
        left, top, _, _ = Extent.of(board) if board else (0, 0, 0, 0)
        cells = {cell: gap & PATHS for cell, gap in board.gaps.items()} | dict.fromkeys(board, _DIE)
        for (x, y), content in cells.items():
            row[(x - left + 1 + SIDE * (y - top + 1)) % _CELLS] = content
        if not board:
            row[_MIDDLE] = _MARK
        for place, hand in enumerate(state.hands[state.turn :] + state.hands[: state.turn]):
            kinds = sorted(map(kind_of, hand))
            row[_HANDS + place] = _EVERY_HAND.index(tuple(kinds))
        row[[_POOL, _DISCARDS, _PLAYERS]] = len(state.pool), len(state.box), len(state.hands)
        return row

    def turns(self, rows: Rows) -> Turns:
        row, cell, gap = _open_cells(rows)
        space, pattern = np.nonzero(_FITS[gap])
        # Each placement makes a board, and so does a discard, whose pattern is 0.
        parent = np.concatenate((row[space], np.arange(len(rows))))
        boards, placed, cell = rows[parent], np.arange(len(space)), cell[space]
        boards[placed, cell] = _DIE
        for side, step in enumerate(_BESIDE):
            near = (cell + step) % _CELLS
            content = boards[placed, near]
            boards[placed, near] = np.where(
                content == _DIE, _DIE, content | (pattern >> side & 1) << (side ^ 2)
            )
        boards[len(space) :, _DISCARDS] += 1
        pattern = np.concatenate((pattern, np.zeros(len(rows), np.intp)))

        draws = (boards[:, _POOL] > 0).astype(np.uint8)
        ways = _WAYS[draws, boards[:, _HANDS]]
        boards[:, _POOL] -= draws
        boards[:, _HANDS : _HANDS + _SEATS - 1] = boards[:, _HANDS + 1 : _HANDS + _SEATS]
        board, way = np.nonzero(_MAY_PLAY[pattern[:, None], ways[:, :, 1]])
        after = boards[board]
        group, _, kept = ways[board, way].T
        after[np.arange(len(after)), _HANDS - 1 + after[:, _PLAYERS].astype(np.intp)] = kept
        return Turns(after, parent[board], group)

    def evaluate(self, rows: Rows) -> tuple[Array, Array]:
        firsts, board = distinct_rows(rows[:, :_CELLS])
        boards = rows[firsts, :_CELLS]
        closed = ~np.take((boards & (PATHS | _MARK)).any(axis=1), board)
        unplayed, discards = _unplayed(rows), rows[:, _DISCARDS]
        settled = closed | (unplayed == 0) | (discards > DISCARDS_ALLOWED)
        values = WIN * (closed & (unplayed + discards <= DISCARDS_ALLOWED))
        if not settled.all():
            used, which = np.unique(board[~settled], return_inverse=True)
            values[~settled] = self.network.shares(
                _network_input(boards[used], which, rows[~settled, _CELLS:])
            )
        if self.minds_score:
            dice = (boards == _DIE).reshape(-1, SIDE, SIDE)
            longest = np.maximum(dice.any(axis=1).sum(axis=1), dice.any(axis=2).sum(axis=1))
            lost_points = longest[board] + discards + unplayed * closed
            values = values * (WIN - _POINT * lost_points) // WIN
        return values, settled

    def network_input(self, rows: Rows) -> NetworkInput:
        return _network_input(rows, np.arange(len(rows)), rows[:, _CELLS:])


def _unplayed(rows: Rows) -> Array:
    """The rows may lack their cells."""
    counts = rows[:, _HANDS - _LENGTH :]
    unplayed: Array = _HAND_SIZE[counts[:, :_SEATS]].sum(axis=1) + counts[:, _POOL - _HANDS]
    return unplayed


def _network_input(boards: Rows, board: Array, counts: Rows) -> NetworkInput:
    row, cell, gap = _open_cells(boards)
    upright = _UPRIGHT[gap]
    near = boards.ravel()[(row * boards.shape[1])[:, None] + ((cell[:, None] + _LOOKS_AT[upright]) & 255)]
    parts = _SEEN_AS.take(near + 64 * upright[:, None], axis=0).reshape(len(row), -1)
    facts = one_hot(
        (np.minimum(_unplayed(counts), _MOST_DICE - 1), _MOST_DICE),
        (np.minimum(counts[:, _POOL - _HANDS], 3), 4),
        (counts[:, _DISCARDS - _HANDS], DISCARDS_ALLOWED + 1),
        (np.minimum(counts[:, _PLAYERS - _HANDS] - 1, 2), 3),
        *((counts[:, place], len(_EVERY_HAND)) for place in range(3)),
    )
    return NetworkInput(parts, np.searchsorted(row, np.arange(len(boards))), board, facts)
