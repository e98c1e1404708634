"""Distance for two as rows of numbers, with a learned forecast of the lead at the end of the game."""

from functools import cache

import numpy as np

from knotdice.bots.deep.model import KIND_OF, KINDS, Array, Model, Rows, Turns, rolled
from knotdice.bots.deep.network import Network, NetworkInput, one_hot
from knotdice.bots.deep.strands import EXIT, NO_WAY
from knotdice.bots.values import WIN
from knotdice.core.board import STEPS, Cell
from knotdice.core.faces import OPEN_BITS
from knotdice.games.distance.rules import GAMES, PLEASING, Distance, DistanceState
from knotdice.store.resources import ASSETS

# A row has a pattern for each cell of a table whose edges wrap round. No game of one set reaches so far.
_WIDTH, _CELLS = 23, 512
_WRAP = _CELLS - 1
_BESIDE = np.array([east + _WIDTH * south for east, south in STEPS])
# Then come pairs of bytes: the mover's children and the other's, the dice in the pool, the mover's lead
# from the first game, and whether this is the last game.
_POOL, _EARLIER, _IS_LAST, _COUNTS = 4, 5, 6, 8
_LENGTH = _CELLS + 2 * _COUNTS
MOST_POINTS = 20
POINT = WIN // MOST_POINTS
_MOST_DICE = 15
_UNSURE_PER_DIE, _UNSURE_OF_A_GAME = 0.45, 7.0  # How a lead's variance grows, in points squared.
_SIDES = np.arange(4)

# The network sees each child with its twin to the east and a little south, by turning and mirroring.
_NEAR = np.array(
    [(x, y) for x in range(-3, 4) for y in range(-3, 4) if 0 < abs(x) + abs(y) <= 2 or abs(x * y) == 2]
)
_VIEWS = [
    np.array([[0, across], [down, 0]] if swap else [[across, 0], [0, down]])
    for swap in (0, 1)
    for down in (1, -1)
    for across in (1, -1)
]
_LOOKS_AT = np.array([_NEAR @ view.T @ (1, _WIDTH) for view in _VIEWS])
_SEEN_AS = np.array(
    [
        [cell > 0, *(cell >> STEPS.index(tuple(view @ step)) & 1 for step in STEPS)]
        for view in _VIEWS
        for cell in range(16)
    ],
    np.float32,
)
_OFFSETS = sorted(
    ((x, y) for x in range(-22, 23) for y in range(-22, 23)), key=lambda at: -abs(at[0]) - abs(at[1])
)
_EAST, _SOUTH = np.array(
    [{x + _WIDTH * y & _WRAP: (x, y) for x, y in _OFFSETS}[at] for at in range(_CELLS)]
).T
_APART = np.abs(_EAST) + np.abs(_SOUTH)
_VIEW_OF = 4 * (np.abs(_SOUTH) > np.abs(_EAST)) + 2 * (_SOUTH < 0) + (_EAST < 0)
_FARTHEST, _REACH = 13, 7


@cache
def learned() -> Network:
    return Network.stored(ASSETS / "learned" / "distance-deep.npz")


def _counts(rows: Rows) -> Array:
    return rows[:, _CELLS:].view(np.int16)


def _place(cell: Cell) -> int:
    return cell[0] + _WIDTH * cell[1] & _WRAP


def _legs(
    rows: Rows, row: Array, space: Array, new: tuple[Array, Array] | None = None
) -> tuple[Array, Array, Array]:
    """Follow every strand from some spaces, each on the table of its row, and perhaps with a new die on that.

    Gives, for each that lands: which space it was from, where it lands, and whether it crossed the new die.
    """
    cells, bases = rows.ravel(), row * _LENGTH
    leg = np.arange(len(space)).repeat(4)
    heading, at = np.tile(_SIDES, len(space)), space[leg]
    crossed = np.zeros(len(leg), bool)
    landed = [(leg[:0], at[:0], crossed[:0])]
    steps = 0
    while len(leg):
        at = at + _BESIDE[heading & 3] & _WRAP
        pattern = cells[bases[leg] + at]
        if new:
            is_new = at == new[0][leg]
            pattern = np.where(is_new, new[1][leg], pattern)
            crossed |= is_new
        if steps:
            ends = np.flatnonzero(pattern == 0)
            # Over the new die alone, a child would only hop.
            landed.append((leg[ends], at[ends], crossed[ends] & (steps > 1)))
        heading = EXIT[pattern, heading]
        on = np.flatnonzero(heading != NO_WAY)
        if steps:
            leg, at, crossed, heading = leg[on], at[on], crossed[on], heading[on]
        else:
            # Two strands leave by each open side, in opposite senses.
            heading = np.concatenate((heading[on], EXIT[pattern[on], (on & 3) + 4]))
            on = np.concatenate((on, on))
            leg, at, crossed = leg[on], at[on], crossed[on]
        steps += 1
    source, end, over = map(np.concatenate, zip(*landed, strict=True))
    return source, end, over


def _chains(rows: Rows) -> Array:
    """Both scores. The search spreads over the dice, which are bits: a word for each row of the table."""
    children = _counts(rows)[:, :4].astype(np.intp).reshape(-1, 2)
    scores = np.zeros(len(children), np.int64)
    dice = np.packbits(rows[:, :_CELLS] != 0, axis=1, bitorder="little").view("<u8").repeat(2, axis=0).T
    pair = np.flatnonzero(children[:, 0] != children[:, 1])
    dice = np.ascontiguousarray(dice[:, pair])
    reached, goal = (_spread(_bit(children[pair, each])) & dice for each in (0, 1))
    for steps in range(1, 2 * _MOST_DICE):
        arrived = (reached & goal).any(axis=0)
        scores[pair[arrived]] = steps
        going = np.flatnonzero(~arrived & reached.any(axis=0))
        if not len(going):
            break
        pair, reached, goal, dice = pair[going], reached[:, going], goal[:, going], dice[:, going]
        dice &= ~reached
        reached = _spread(reached) & dice
    return scores.reshape(-1, 2)


def _bit(cells: Array) -> Array:
    words = np.zeros((_CELLS // 64, len(cells)), np.uint64)
    words[cells >> 6, np.arange(len(cells))] = np.uint64(1) << (cells & 63).astype(np.uint64)
    return words


def _spread(words: Array) -> Array:
    before, after = np.roll(words, 1, axis=0), np.roll(words, -1, axis=0)
    near = np.zeros_like(words)
    for step in (np.uint64(1), np.uint64(_WIDTH)):
        near |= words << step | words >> step | before >> np.uint64(64) - step | after << np.uint64(64) - step
    return near


class DistanceModel(Model[DistanceState]):
    """It plays on to the end of the pool. The rules stop sooner only when nothing more could change."""

    unit = POINT
    work = 500
    doubt = POINT

    def __init__(self, game: Distance, network: Network, minds_match: bool) -> None:
        """Unless it minds who wins the match, a value is the lead at the end of this game, in POINTs."""
        self.may_clash = not game.has(PLEASING)
        self.network = network
        self.minds_match = minds_match
        if minds_match:
            self.doubt = 4 * POINT

    def encode(self, state: DistanceState, mover: int) -> Array:
        row = np.zeros((1, _LENGTH), np.uint8)
        for cell, glyph in state.page.board.glyphs.items():
            row[0, _place(cell)] = OPEN_BITS[glyph]
        children = (
            place for seat in (1 - mover, mover) for place in sorted(map(_place, state.children[seat]))
        )
        earlier = sum(scores[1 - mover] - scores[mover] for scores in state.earlier)
        is_last = len(state.earlier) + 1 == GAMES
        _counts(row)[0] = (*children, 0 if state.over else len(state.pool), earlier, is_last, 0)
        return row.ravel()

    def turns(self, rows: Rows) -> Turns:
        children = _counts(rows)[:, :4].astype(np.intp)
        row, cell, pattern = self._placements(rows, children)
        trial, child, end = _journeys(rows, children[row], row, cell, pattern)
        group = rolled(KIND_OF[pattern[trial]])
        has_place = np.zeros((len(rows), KINDS), bool)
        has_place[row[trial], KIND_OF[pattern[trial]]] = True
        passing, kind = np.nonzero(~has_place)
        parent = np.concatenate((row[trial], passing))
        after, travelled = rows[parent], np.arange(len(trial))
        after[travelled, cell[trial]] = pattern[trial]
        counts = _counts(after)
        counts[travelled, child] = end
        own = counts[:, :2].copy()
        counts[:, :2] = counts[:, 2:4]
        counts[:, 2], counts[:, 3] = own.min(axis=1), own.max(axis=1)
        counts[:, _POOL] -= 1
        counts[:, _EARLIER] *= -1
        return Turns(after, parent, np.concatenate((group, rolled(kind))))

    def _placements(self, rows: Rows, children: Array) -> tuple[Array, Array, Array]:
        """The row, cell and pattern of each die that fits where a journey might reach it."""
        every = np.arange(len(rows)).repeat(4)
        source, end, _ = _legs(rows, every, children.ravel())
        beside = every.repeat(4) * _CELLS + (children.reshape(-1, 1) + _BESIDE & _WRAP).ravel()
        row, cell = np.divmod(np.unique(np.concatenate((every[source] * _CELLS + end, beside))), _CELLS)
        free = (rows[row, cell] == 0) & (children[row] != cell[:, None]).all(axis=1)
        row, cell = row[free], cell[free]
        near = rows[row[:, None], cell[:, None] + _BESIDE & _WRAP]
        paths, touching = ((each @ (1 << _SIDES))[:, None] for each in (near >> (_SIDES ^ 2) & 1, near != 0))
        fits = np.arange(16) & paths != 0
        if not self.may_clash:
            fits &= np.arange(16) & touching == paths
        space, pattern = np.nonzero(fits)
        return row[space], cell[space], pattern.astype(np.uint8)

    def evaluate(self, rows: Rows) -> tuple[Array, Array]:
        counts, scores = _counts(rows), _chains(rows)
        settled = counts[:, _POOL] == 0
        values = POINT * (scores[:, 0] - scores[:, 1])
        if not settled.all():
            values[~settled] = 2 * self.network.shares(_sight(rows[~settled], scores[~settled])) - WIN
        values += POINT * counts[:, _EARLIER].astype(np.int64)
        if self.minds_match:
            # Most of the value is a rough chance of winning. The rest keeps it trying when that is settled.
            lead = values / POINT
            unsure = 0.01 + _UNSURE_PER_DIE * counts[:, _POOL] + _UNSURE_OF_A_GAME * (1 - counts[:, _IS_LAST])
            values = (0.85 * WIN * lead / np.sqrt(lead * lead + 2 * unsure) + 0.1 * POINT * lead).astype(
                np.int64
            )
        return values, settled

    def sight(self, rows: Rows) -> NetworkInput:
        return _sight(rows, _chains(rows))


def _journeys(
    rows: Rows, children: Array, row: Array, cell: Array, pattern: Array
) -> tuple[Array, Array, Array]:
    """For placements and their children: each journey's placement, its child, and where it ends."""
    trial, child = np.nonzero(np.column_stack((np.ones(len(row), bool), children[:, 0] != children[:, 1])))
    home, rivals = children[trial, child], children[trial, 2:]
    has_bounced = np.zeros((len(trial), 2, 2), bool)  # By traveller, rival, and whether it had crossed.
    traveller, space, had_crossed = np.arange(len(trial)), home, np.zeros(len(trial), bool)
    found = [traveller[:0]]
    while len(traveller):
        on = trial[traveller]
        source, end, crossed = _legs(rows, row[on], space, (cell[on], pattern[on]))
        traveller, crossed = traveller[source], crossed | had_crossed[source]
        first, second = end == rivals[traveller, 0], end == rivals[traveller, 1]
        bounces = first | second
        found.append((traveller * _CELLS + end)[crossed & ~bounces & (end != home[traveller])])
        before = has_bounced.copy()
        has_bounced[traveller[bounces], 1 - first[bounces], crossed[bounces].astype(np.intp)] = True
        traveller, rival, over = np.nonzero(has_bounced & ~before)
        space, had_crossed = rivals[traveller, rival], over.astype(bool)
    traveller, end = np.divmod(np.unique(np.concatenate(found)), _CELLS)
    return trial[traveller], child[traveller], end


def _sight(rows: Rows, scores: Array) -> NetworkInput:
    """A part is a child: the dice round it, where its twin is, and how far from that its strands land."""
    counts = _counts(rows)
    children = counts[:, :4].astype(np.intp)
    row, child, twin = np.arange(len(rows)).repeat(4), children.ravel(), children[:, [1, 0, 3, 2]].ravel()
    offset = twin - child & _WRAP
    view, count = _VIEW_OF[offset], len(child)
    near = rows.ravel()[(row * _LENGTH)[:, None] + (child[:, None] + _LOOKS_AT[view] & _WRAP)]
    source, end, _ = _legs(rows, row, child)
    change = (_APART[twin[source] - end & _WRAP] - _APART[offset][source] + 4).clip(0, _REACH - 1)
    change[(children[row[source]] == end[:, None]).any(axis=1)] = _REACH
    change[end == child[source]] = _REACH + 1
    landings = np.zeros((count, _REACH + 2), np.float32)
    landings[source, change] = 1
    is_mover = np.tile([1, 1, 0, 0], len(rows))
    rival = np.minimum(
        *(_APART[children[:, order].ravel() - child & _WRAP] for order in ([2, 2, 0, 0], [3, 3, 1, 1]))
    )
    pool = np.minimum(counts[:, _POOL], _MOST_DICE - 1)
    standing = one_hot(
        (is_mover, 2),
        (np.minimum(scores.ravel().repeat(2), _FARTHEST - 1), _FARTHEST),
        (np.minimum(_APART[offset], _FARTHEST - 1), _FARTHEST),
        (np.minimum(np.minimum(np.abs(_EAST), np.abs(_SOUTH))[offset], 3), 4),
        (np.minimum(rival, 4), 5),
        (np.minimum((pool[row] + is_mover) // 2, 4), 5),
    )
    dice = _SEEN_AS.take(near + 16 * view[:, None], axis=0).reshape(count, -1)
    facts = one_hot((pool, _MOST_DICE), *((np.minimum(each, _FARTHEST - 1), _FARTHEST) for each in scores.T))
    return NetworkInput(
        np.hstack((dice, landings, standing)), np.arange(0, count, 4), np.arange(len(rows)), facts
    )
