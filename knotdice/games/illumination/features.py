"""How a page of Kells, the Book or the Abbey is described to a learned network. Training uses the same."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple, TypeAlias

from knotdice.core.board import STEPS, TOUCHING, Board, Cell, Gap, design_score
from knotdice.core.cube import ORIENTATIONS, Die
from knotdice.core.faces import OPEN_BITS, Side
from knotdice.engine.placement import GROUND, PlacementRule
from knotdice.games.illumination.rules import Illumination

Feature: TypeAlias = tuple[int, int, int, int]  # A kind and three numbers.
Hand: TypeAlias = tuple[int, ...]  # Kinds of die, in order.

PATHS = TOUCHING - 1  # The bits of a gap where paths lead in.
CERTAIN = 100_000  # A network's answers are out of this.
MOST_WORTH_PER_DIE = 2
_MOST_DICE = 20  # Larger numbers are all alike to a network.
_MOST_OPEN_CELLS = 10
_FARTHEST_PAIR = 4
# Each maps a side to where a turn or a reflection takes it.
SYMMETRIES = tuple(
    tuple((quarters + sense * side) % 4 for side in range(4)) for sense in (1, -1) for quarters in range(4)
)


class FeatureKind(IntEnum):
    """What a feature's numbers are about. The stored networks depend on these values."""

    DICE_LEFT = 0
    OPEN_CELLS = 1
    SHAPE = 2  # Of an open cell: which sides must be open, must be closed, or are free.
    NEIGHBOUR = 3  # An open cell, and the gap on one of its free sides.
    PAIR = 4  # How two open cells lie to each other.
    OVERHANG = 5  # The dice that must be stacked before an open cell can be filled.
    LEDGE = 6  # A place in a wall where a new design could begin.
    OPEN_DICE = 7
    OPEN_SCORE = 8
    OPEN_DESIGNS = 9


class PageFeatures(NamedTuple):
    """A page as a network is shown it, with the worth that its answer is a share of."""

    features: list[Feature]
    banked: int  # The worth of the complete designs.
    at_stake: int  # The most that the open designs and the unplayed dice could be worth.


class DiceKinds:
    """A game's dice, grouped by the ways to place them. A network has a column for each hand of kinds."""

    def __init__(self, game: Illumination) -> None:
        ways = [
            tuple(sorted(OPEN_BITS[glyph] for glyph in game.glyphs(Die(0, orientation))))
            for orientation in ORIENTATIONS
        ]
        self.ways = sorted(set(ways))
        self.of_orientation = [self.ways.index(each) for each in ways]
        kinds = range(len(self.ways))
        self.hands: list[Hand] = [
            hand for size in (1, 2) for hand in combinations_with_replacement(kinds, size)
        ]
        self.column = {hand: index for index, hand in enumerate(self.hands)}

    def column_of(self, dice: Iterable[Die]) -> int:
        return self.column[tuple(sorted(self.of_orientation[die.orientation] for die in dice))]


def worth(design: frozenset[Cell]) -> int:
    """A complete design counts twice: for its score, and for the dice that it carries to the next page."""
    return len(design) + design_score(design)


def is_promising(rule: PlacementRule, board: Board, cell: Cell) -> bool:
    """On a flat page, one design is finished before the next is begun, and that at the far left or right."""
    if rule.upright or not board:
        return True
    if board.open_ends:
        return bool(board.gaps[cell] & PATHS)
    return cell in (board.border[0], board.border[-1])


def describe(rule: PlacementRule, board: Board, dice_left: int) -> PageFeatures:
    features = [(FeatureKind.DICE_LEFT, min(dice_left, _MOST_DICE), 0, 0), *_open_cells(board, rule.upright)]
    if rule.must_join:
        return PageFeatures(features, 0, 1)
    loose = {cell for cell, _ in board.open_ends}
    banked = designs = dice = score = 0
    for design in board.designs:
        if loose.isdisjoint(design):
            banked += worth(design)
        else:
            designs, dice, score = designs + 1, dice + len(design), score + design_score(design)
    features += [
        (FeatureKind.OPEN_DESIGNS, min(designs, 4), 0, 0),
        (FeatureKind.OPEN_DICE, min(dice, _MOST_DICE), 0, 0),
        (FeatureKind.OPEN_SCORE, min(score, _MOST_DICE), 0, 0),
    ]
    return PageFeatures(features, banked, MOST_WORTH_PER_DIE * (dice + dice_left))


def _open_cells(board: Board, upright: bool) -> Iterator[Feature]:
    gaps, dice = board.gaps, board.glyphs
    cells = [cell for cell, gap in gaps.items() if gap & PATHS]
    yield (FeatureKind.OPEN_CELLS, min(len(cells), _MOST_OPEN_CELLS), 0, 0)
    for x, y in cells:
        gap = gaps[x, y] | (TOUCHING << Side.S if upright and y == GROUND else 0)
        yield _shape(gap, upright)
        for side, (east, south) in enumerate(STEPS):
            if not gap & TOUCHING << side and (near := gaps.get((x + east, y + south))):
                yield _neighbour(gap, side, near, upright)
        if upright and not gap & TOUCHING << Side.S:
            missing = sum((x, row) not in dice for row in range(y + 1, GROUND + 1))
            yield (FeatureKind.OVERHANG, min(missing, 3), 0, 0)
    for (x, y), (other_x, other_y) in combinations(cells, 2):
        across, down = abs(x - other_x), abs(y - other_y)
        if across + down <= _FARTHEST_PAIR:
            if across == down == 1:
                between = ((x, other_y) in dice) + ((other_x, y) in dice)
            else:
                between = across + down == 2 and ((x + other_x) // 2, (y + other_y) // 2) in dice
            if not upright and across < down:
                across, down = down, across
            yield (FeatureKind.PAIR, across, down, between)
    if upright:
        for (_, y), gap in gaps.items():
            if not gap & PATHS and y <= GROUND and (y == GROUND or gap & TOUCHING << Side.S):
                yield (FeatureKind.LEDGE, gap, 0, 0)


def moved(gap: Gap, symmetry: tuple[int, ...]) -> Gap:
    return sum((gap >> side & (TOUCHING | 1)) << to for side, to in enumerate(symmetry))


def _symmetries(upright: bool) -> tuple[tuple[int, ...], ...]:
    """A wall has none: it has a foot, and its dice cannot be turned at will."""
    return SYMMETRIES[:1] if upright else SYMMETRIES


@cache
def _shape(gap: Gap, upright: bool) -> Feature:
    return (FeatureKind.SHAPE, min(moved(gap, each) for each in _symmetries(upright)), 0, 0)


@cache
def _neighbour(gap: Gap, side: int, near: Gap, upright: bool) -> Feature:
    views = ((moved(gap, each), each[side], moved(near, each)) for each in _symmetries(upright))
    return (FeatureKind.NEIGHBOUR, *min(views))
