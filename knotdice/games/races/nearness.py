"""How near a racer is to a knot, for the others to see."""

from collections.abc import Iterable
from functools import lru_cache

from knotdice.core.board import Board, Edge
from knotdice.engine.help import Help
from knotdice.games.races.goal import ANY_KNOT
from knotdice.games.races.mat import Mat
from knotdice.games.races.simple import doom_of
from knotdice.games.races.ways import doom


def dice_to_go(mat: Mat, now: int, level: Help) -> int:
    """The dice that are not yet in the knot. Only a Learner's count looks at whether the knot can close.

    Theirs is 0 only for a closed knot, and 1 only if one die with the right face would close it.
    """
    if mat.has_tray:
        return max(2, len(mat.tray) + 1) if level.advises and doom_of(mat) else len(mat.tray)
    board = mat.board(now)
    if level.advises:
        return _out_of_place(board, mat.count)
    least = 2 if board.clashes else not board.is_complete
    return max(least, mat.count - _most_joined(board, board.clashes))


def is_a_threat(mat: Mat, now: int, level: Help) -> bool:
    """One more die may win the round."""
    return mat.is_on_the_last_knot and dice_to_go(mat, now, level) <= 1


def _most_joined(board: Board, faults: Iterable[Edge]) -> int:
    """The most dice in one design that have none of these."""
    faulty = {cell for cell, _ in faults}
    return max((len(design - faulty) for design in board.designs), default=0)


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
    return max(2, dice - _most_joined(board, board.open_ends + board.clashes))


def _lacks_one(board: Board) -> bool:
    """Every part of it has an open end, and they all lead into one cell."""
    return not board.clashes and not doom(board, 1, ANY_KNOT) and not board.complete_designs
