"""The pencil's moves, which every kind of puzzle has: marking a side, and supposing."""

from dataclasses import dataclass

from knotdice.core.build import Position
from knotdice.core.cube import VIEWS
from knotdice.core.faces import Side
from knotdice.core.solid import OuterFace, Rim
from knotdice.engine.moves import Move

MARKS = {1: True, 0: False, -1: None}  # As a move has them: open, closed, and rubbed out.


@dataclass(frozen=True, slots=True)
class MarkSide(Move):
    """A move that marks one side of a face open or closed, or rubs its mark out."""

    verb = "mark"
    at: Position
    view: int  # Its place in `VIEWS`.
    side: Side
    mark: int

    @classmethod
    def of(cls, rim: Rim, is_open: bool | None) -> "MarkSide":
        (at, view), side = rim
        return cls(at, VIEWS.index(view), side, -1 if is_open is None else int(is_open))

    @property
    def rim(self) -> Rim:
        return (OuterFace(self.at, VIEWS[self.view]), self.side)


@dataclass(frozen=True, slots=True)
class Suppose(Move):
    """A move after which all is done on trial, until it is kept or wiped."""

    verb = "suppose"


@dataclass(frozen=True, slots=True)
class KeepSupposed(Move):
    verb = "keep"


@dataclass(frozen=True, slots=True)
class WipeSupposed(Move):
    verb = "wipe"


PENCIL_MOVES = (MarkSide, Suppose, KeepSupposed, WipeSupposed)
