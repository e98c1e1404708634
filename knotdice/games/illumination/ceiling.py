"""A score that a page or a wall cannot beat, with any luck."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from knotdice.bots.luck import played
from knotdice.core.board import Board, Cell, Extent, around, beside, design_score
from knotdice.engine.moves import Place
from knotdice.engine.placement import GROUND
from knotdice.games.illumination.rules import Illumination, IlluminationState

_LAST_DICE = 2  # With no more to play, the faces in hand are looked at.
_FEW_DICE, _MOST_SPARE = 4, 2  # With so few to play, every place is tried for those that no end needs.
_MOST_KNOTS = 6  # Beyond so many, no choice among them is tried.


class _OpenKnot(NamedTuple):
    """Designs that open on the same spaces, and so can only be closed as one."""

    dice: frozenset[Cell]
    spaces: frozenset[Cell]


@lru_cache(maxsize=64)
def most_points(game: Illumination, state: IlluminationState) -> int:
    most = _ceiling(game, state)
    if not state.has_rolled or state.unplayed > _LAST_DICE:
        return most
    # With so few dice, one that is not at or beside a space of a knot that can close is as good as discarded.
    spaces = {cell for knot in _closable_knots(state) for cell in knot.spaces}
    near = spaces.union(*map(around, spaces))
    best = 0
    for move in game.moves(state, state.turn):
        if best < most and (not isinstance(move, Place) or move.cell in near):
            best = max(best, _ceiling(game, played(game, state, state.turn, move)))
    return best


def _closable_knots(state: IlluminationState) -> list[_OpenKnot]:
    return [knot for knot in _open_knots(state.page.board) if len(knot.spaces) <= state.unplayed]


def _ceiling(game: Illumination, state: IlluminationState) -> int:
    """Some of the open knots are closed, and the rest given up."""
    board, unplayed = state.page.board, state.unplayed
    knots = _closable_knots(state)
    if len(knots) > _MOST_KNOTS:
        return board.score + _as_one_square(sum(len(knot.dice) for knot in knots) + unplayed, 0)
    best = 0
    for count in range(len(knots), -1, -1):
        for chosen in combinations(knots, count):
            best = _closing(board, chosen, unplayed, game.rule.upright, best)
    return board.score + best


def _closing(board: Board, knots: Sequence[_OpenKnot], unplayed: int, upright: bool, best: int) -> int:
    """The most that these could score, or the best so far if that is more."""
    spaces = {cell for knot in knots for cell in knot.spaces}
    supports = {(x, row) for x, y in spaces for row in range(y, GROUND + 1)} if upright else set()
    if len(spaces | supports.difference(board)) > unplayed:
        return best
    shapes, spare = [knot.dice | knot.spaces for knot in knots], unplayed - len(spaces)
    longest = max((Extent.of(shape).longest for shape in shapes), default=0)
    bound = _as_one_square(sum(map(len, shapes)) + spare, longest)
    if bound <= best or spare > (_MOST_SPARE if unplayed <= _FEW_DICE else 0):
        return max(best, bound)
    best = max(best, sum(map(design_score, _joined_where_they_can_be(knots))))
    if not spare:
        return best
    for cell in {near for space in spaces for near in around(space)}.difference(board, spaces):
        if not upright or cell[1] <= GROUND:
            best = _closing(
                board, [*knots, _OpenKnot(frozenset(), frozenset([cell]))], unplayed, upright, best
            )
    return best


def _as_one_square(dice: int, least_side: int) -> int:
    """Dice never score more as several knots."""
    return dice - max(least_side, math.ceil(math.sqrt(dice)))


def _open_knots(board: Board) -> list[_OpenKnot]:
    knots: list[_OpenKnot] = []
    for design in board.designs:
        if spaces := frozenset(beside(*end) for end in board.open_ends if end[0] in design):
            knots = _merged(knots, _OpenKnot(design, spaces), spaces)
    return knots


def _joined_where_they_can_be(knots: Sequence[_OpenKnot]) -> Iterator[frozenset[Cell]]:
    """Two new dice that touch can be made to join."""
    joined: list[_OpenKnot] = []
    for knot in knots:
        joined = _merged(joined, knot, {near for cell in knot.spaces for near in around(cell)})
    return (knot.dice | knot.spaces for knot in joined)


def _merged(knots: Sequence[_OpenKnot], new: _OpenKnot, reach: Collection[Cell]) -> list[_OpenKnot]:
    """With the new one, which takes in those that have a space within its reach."""
    for met in (knot for knot in knots if not knot.spaces.isdisjoint(reach)):
        new = _OpenKnot(new.dice | met.dice, new.spaces | met.spaces)
    return [*(knot for knot in knots if knot.spaces.isdisjoint(reach)), new]
