"""How compact a page is, and what its score is called."""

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
