"""What there is to say about a board. The fields are those of `knotdice check --json`."""

from typing import NamedTuple

from knotdice.core.board import Board
from knotdice.core.strands import loops


class DesignReport(NamedTuple):
    dice: int
    designs: int
    complete: bool
    open_ends: int
    clashes: int
    loops: list[int]
    score: int


def judge(board: Board) -> DesignReport:
    return DesignReport(
        dice=len(board),
        designs=len(board.designs),
        complete=board.is_complete,
        open_ends=len(board.open_ends),
        clashes=len(board.clashes),
        loops=sorted(len(loop.pieces) for loop in loops(board)),
        score=board.score,
    )
