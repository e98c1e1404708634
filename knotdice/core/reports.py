"""The figures of a flat design and of a solid. Their fields are those of `knotdice check --json`."""

from typing import NamedTuple

from knotdice.core.board import Board
from knotdice.core.solid import Solid
from knotdice.core.strands import loops


class DesignReport(NamedTuple):
    """The figures of a board."""

    dice: int
    designs: int
    complete: bool
    open_ends: int
    clashes: int
    loops: list[int]
    score: int

    @classmethod
    def of(cls, board: Board) -> "DesignReport":
        return cls(
            dice=len(board),
            designs=len(board.designs),
            complete=board.is_complete,
            open_ends=len(board.open_ends),
            clashes=len(board.clashes),
            loops=sorted(len(loop.pieces) for loop in loops(board)),
            score=board.score,
        )


class SolidReport(NamedTuple):
    """The figures of the whole outside of a stack."""

    dice: int
    faces: int
    clashes: int
    wrapped: bool
    loops: list[int]

    @classmethod
    def of(cls, solid: Solid) -> "SolidReport":
        return cls(
            dice=len(solid.dice),
            faces=len(solid.glyphs),
            clashes=len(solid.clashes),
            wrapped=solid.is_wrapped,
            loops=sorted(len(loop.pieces) for loop in solid.loops),
        )
