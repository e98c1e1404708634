"""How compact a page is, and the most that it could still score."""

import math

from knotdice.core.board import Board, Cell, Extent

_RATINGS = (
    (13, "Ar feabhas", "excellent"),
    (12, "Go maith", "good"),
    (11, "Cothram", "fair"),
    (0, "Níos mó obair ag teastáil", "needs work"),
)


def rating_of(score: int) -> tuple[str, str]:
    """In Irish, and its meaning."""
    return next((irish, english) for least, irish, english in _RATINGS if score >= least)


def longest_side(board: Board, cell: Cell) -> int:
    """Of the knot that the die on this cell belongs to."""
    return next(Extent.of(design).longest for design in board.designs if cell in design)


def best_in_reach(board: Board, unplayed: int, may_abandon: bool) -> int:
    """With perfect luck: every die to come goes into one knot, which is as square as it can be.

    Where knots may be left open, a long one can be given up for the sake of the rest.
    """
    unfinished = [design for design in board.designs if design not in board.complete_designs]
    sizes = [(Extent.of(design).longest, len(design)) for design in unfinished] if unplayed else []
    lengths = {0, *(length for length, _ in sizes)}
    scores = [0]
    for limit in lengths if may_abandon else [max(lengths)]:
        count = unplayed + sum(dice for length, dice in sizes if length <= limit)
        scores.append(count - max(limit, math.ceil(math.sqrt(count))))
    return board.score + max(scores)
