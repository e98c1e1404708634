"""How near a racer is to a knot, for the others to see."""

from functools import lru_cache

from knotdice.core.board import Board
from knotdice.games.races.mat import Mat
from knotdice.games.races.ways import can_close


def dice_to_go(mat: Mat, now: int) -> int:
    """It is 0 only for a closed knot, and 1 only if one die with the right face would close it."""
    if not mat.has_tray:
        return _out_of_place(mat.board(now), mat.count)
    return len(mat.tray) if can_close(mat.knot, len(mat.tray)) else max(2, len(mat.tray) + 1)


@lru_cache(maxsize=64)
def _out_of_place(board: Board, dice: int) -> int:
    if len(board) == dice and board.is_complete:
        return 0
    all_but_one = (
        [Board((each, board[each]) for each in board if each != cell) for cell in board]
        if len(board) == dice
        else [board] * (len(board) == dice - 1)
    )
    if any(map(_lacks_one, all_but_one)):
        return 1
    faulty = {cell for cell, _ in board.open_ends + board.clashes}
    return max(2, dice - max((len(design - faulty) for design in board.designs), default=0))


def _lacks_one(board: Board) -> bool:
    """Every part of it has an open end, and they all lead into one cell."""
    return not board.clashes and can_close(board, 1) and not board.complete_designs
