"""How a child travels in Distance, and how far apart two children are."""

from collections.abc import Collection, Iterator
from typing import TypeAlias

from knotdice.core.board import Board, Cell, around, beside
from knotdice.core.faces import SIDES
from knotdice.core.strands import Ending, Piece, follow, piece_from

Leg: TypeAlias = tuple[Piece, ...]  # One strand, from a space to a space.
Route: TypeAlias = tuple[Leg, ...]  # There is a bounce between each leg and the next.

_FACING = tuple(side.opposite for side in SIDES)


def landing(leg: Leg) -> Cell:
    return beside(leg[-1].cell, leg[-1].exit)


def legs_from(board: Board, space: Cell) -> Iterator[Leg]:
    """Every strand that starts at this space and is not blocked."""
    for facing, cell in zip(_FACING, around(space), strict=True):
        if board.is_open(cell, facing):
            for clockwise in (True, False):
                pieces, ending = follow(board, piece_from(board, cell, facing, clockwise))
                if ending is Ending.LEAVES:
                    yield tuple(pieces)


def journeys(board: Board, placed: Cell, child: Cell, rivals: Collection[Cell]) -> dict[Cell, Route]:
    """Each space where the child can end, with a route that has the fewest bounces."""
    found: dict[Cell, Route] = {}
    queue: list[tuple[Cell, bool, Route]] = [(child, False, ())]
    seen = {(child, False)}
    for space, had_crossed, route in queue:
        for leg in legs_from(board, space):
            end = landing(leg)
            crossed = had_crossed or (len(leg) > 1 and any(piece.cell == placed for piece in leg))
            if end == child or (end, crossed) in seen:
                continue
            seen.add((end, crossed))
            if end in rivals:
                queue.append((end, crossed, (*route, leg)))
            elif crossed:
                found[end] = (*route, leg)
    return found


def chain_between(board: Board, first: Cell, second: Cell) -> tuple[Cell, ...]:
    """The fewest dice, side to side, that lead from one space to the other. Their number is the score."""
    chains: dict[Cell, tuple[Cell, ...]] = {first: ()}
    queue = [first] if first != second else []
    dice, goals = board.glyphs, around(second)
    for cell in queue:
        if cell != first and cell in goals:
            return chains[cell]
        for near in around(cell):
            if near in dice and near not in chains:
                chains[near] = (*chains[cell], near)
                queue.append(near)
    return ()


def is_shut_in(board: Board, children: Collection[Cell]) -> bool:
    """No die can ever be put beside these children, and no strand leads away from them."""
    walled = all(near in board or near in children for child in children for near in around(child))
    return walled and all(landing(leg) in children for child in children for leg in legs_from(board, child))
