"""Where things lie round a board, so that all are whole in the frame and its dice are large."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from knotdice.stage import bag
from knotdice.stage.space import Rect
from knotdice.table.furniture import BOX_SIZE, HAND_SPACING, tray_length

_GAP, _LABEL = 0.14, 0.62  # Between things side by side, and in front of each for its name.
_RISE = 0.45  # That the dice add to the height of the picture.
_WORTH_A_CHANGE = 1.05
_WORTH_A_MOVE = 1.22  # In the middle of a game, where players know their own places.


class Thing(NamedTuple):
    """Something to be given a place. A tray lies along a row and down a column."""

    id: str
    length: float
    breadth: float
    turns: bool = False

    @classmethod
    def tray(cls, tray_id: str, places: int, rows: int = 1) -> "Thing":
        return cls(tray_id, tray_length(places, HAND_SPACING), tray_length(rows, HAND_SPACING), True)

    @property
    def in_a_column(self) -> tuple[float, float]:
        return (self.breadth, self.length) if self.turns else (self.length, self.breadth)


BAG, BOX = Thing("pool", bag.WIDTH, bag.DEPTH), Thing("box", BOX_SIZE, BOX_SIZE)


class Arrangement(NamedTuple):
    """Columns and rows of things, each from the board outwards."""

    left: Sequence[Sequence[Thing]] = ()
    right: Sequence[Sequence[Thing]] = ()
    front: Sequence[Sequence[Thing]] = ()


def usual_arrangements(hands: Sequence[Thing], others: Sequence[Thing]) -> list[Arrangement]:
    """Hands on both sides suit a wide window, and hands in front an upright one or a long design."""
    left, right = hands[: len(hands) // 2], hands[len(hands) // 2 :]
    balanced = [Arrangement([[*others[:1], *left]], [[*others[1:], *right]])] * (len(left) == len(right))
    return [
        *balanced,
        Arrangement([[*others, *left]], [right]),
        Arrangement([left, others], [right]),
        *in_front(hands, others),
    ]


def in_front(hands: Sequence[Thing], others: Sequence[Thing]) -> list[Arrangement]:
    return [
        Arrangement(right=[others], front=[hands]),
        Arrangement(front=[[*others[:1], *hands, *others[1:]]]),
        Arrangement(front=[[*hands[:2], *others[:1]], [*hands[2:], *others[1:]]]),
        Arrangement(front=[hands[:2], hands[2:], others]),
    ]


def arrange(
    board: Rect, arrangements: Sequence[Arrangement], aspect: float, pitch: float, usual: Rect | None = None
) -> dict[str, Rect]:
    """By id. Rectangles are on the table. An arrangement has to be clearly better than those before it.

    A board that grows keeps the arrangement that suits its `usual` size, until another is far better.
    """
    choices = tuple(Arrangement(*(tuple(map(tuple, side)) for side in each)) for each in arrangements)
    best = _best_for(board, choices, aspect, pitch)
    kept = _best_for(usual, choices, aspect, pitch) if usual else best
    if kept != best and _span(board, kept, aspect, pitch) < _span(board, best, aspect, pitch) * _WORTH_A_MOVE:
        best = kept
    return _places(board, best)


@lru_cache(maxsize=16)  # Most moves leave the board as large as it was.
def _best_for(board: Rect, choices: tuple[Arrangement, ...], aspect: float, pitch: float) -> Arrangement:
    best, least = choices[0], math.inf
    for each in choices:
        if (span := _span(board, each, aspect, pitch)) * _WORTH_A_CHANGE < least:
            best, least = each, span
    return best


def _span(board: Rect, arrangement: Arrangement, aspect: float, pitch: float) -> float:
    places = _places(board, arrangement).values()
    rooms = [board, *(each._replace(height=each.height + _LABEL) for each in places)]
    width = max(each.right for each in rooms) - min(each.x for each in rooms)
    depth = max(each.bottom for each in rooms) - min(each.y for each in rooms)
    return max(width, (depth * math.sin(pitch) + _RISE) * aspect)


def _length(column: Sequence[Thing]) -> float:
    return sum(each.in_a_column[1] + _LABEL for each in column)


def _places(board: Rect, arrangement: Arrangement) -> dict[str, Rect]:
    places: dict[str, Rect] = {}
    longest = max(map(_length, (*arrangement.left, *arrangement.right)), default=0)
    for way, edge, columns in ((-1, board.x, arrangement.left), (1, board.right, arrangement.right)):
        for column in filter(None, columns):
            sizes = [each.in_a_column for each in column]
            widest = max(width for width, _ in sizes)
            y = board.centre[1] + (longest + _LABEL) / 2 - _length(column)  # All end level.
            for thing, (width, depth) in zip(column, sizes, strict=True):
                places[thing.id] = Rect(edge + way * (_GAP + widest / 2) - width / 2, y, width, depth)
                y += depth + _LABEL
            edge += way * (_GAP + widest)
    y = max([board.bottom + 2 * _GAP, *(each.bottom + _LABEL for each in places.values())])
    for row in filter(None, arrangement.front):
        x = board.centre[0] + _GAP / 2 - sum(each.length + _GAP for each in row) / 2
        deepest = max(each.breadth for each in row)
        for thing in row:
            places[thing.id] = Rect(x, y + deepest - thing.breadth, thing.length, thing.breadth)
            x += thing.length + _GAP
        y += deepest + _LABEL
    return places
