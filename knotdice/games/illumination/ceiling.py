"""A score that a page or a wall cannot beat, with any luck."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from knotdice.bots.luck import played
from knotdice.core.board import Board, Cell, Extent, around, beside, design_score
from knotdice.engine.placement import GROUND
from knotdice.games.illumination.rules import Illumination, IlluminationState

_LAST_DICE = 2  # With no more to play, the faces in hand are looked at.
_MOST_SPARE = 2  # Every place is tried for so many dice that no open end needs.
_MOST_KNOTS = 6  # Beyond so many, no choice among them is tried.


class _OpenKnot(NamedTuple):
    """Designs that open on the same spaces, and so can only be closed as one."""

    dice: frozenset[Cell]
    spaces: frozenset[Cell]


@lru_cache(maxsize=64)
def most_points(game: Illumination, state: IlluminationState) -> int:
    if state.has_rolled and state.unplayed <= _LAST_DICE:
        afters = (played(game, state, state.turn, move) for move in game.moves(state, state.turn))
        return max(_ceiling(game, after) for after in afters)
    return _ceiling(game, state)


def _ceiling(game: Illumination, state: IlluminationState) -> int:
    """Some of the open knots are closed, and the rest given up."""
    board, unplayed = state.page.board, state.unplayed
    knots = [knot for knot in _open_knots(board) if len(knot.spaces) <= unplayed]
    if len(knots) > _MOST_KNOTS:
        return board.score + _as_one_square(sum(len(knot.dice) for knot in knots) + unplayed, 0)
    choices = (chosen for count in range(len(knots) + 1) for chosen in combinations(knots, count))
    return board.score + max(_closing(board, chosen, unplayed, game.rule.upright) for chosen in choices)


def _closing(board: Board, knots: Sequence[_OpenKnot], unplayed: int, upright: bool) -> int:
    spaces = {cell for knot in knots for cell in knot.spaces}
    supports = {(x, row) for x, y in spaces for row in range(y, GROUND + 1)} if upright else set()
    if len(spaces | supports.difference(board)) > unplayed:
        return 0
    if (spare := unplayed - len(spaces)) > _MOST_SPARE:
        shapes = [knot.dice | knot.spaces for knot in knots]
        longest = max((Extent.of(shape).longest for shape in shapes), default=0)
        return _as_one_square(sum(map(len, shapes)) + spare, longest)
    scores = [sum(map(design_score, _joined_where_they_can_be(knots)))]
    for cell in (
        {near for space in spaces for near in around(space)}.difference(board, spaces) if spare else ()
    ):
        if not upright or cell[1] <= GROUND:
            scores.append(
                _closing(board, [*knots, _OpenKnot(frozenset(), frozenset([cell]))], unplayed, upright)
            )
    return max(scores)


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
