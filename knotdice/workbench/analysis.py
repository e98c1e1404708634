"""What the bench says of a build, and shows on it: of one layer, or of the whole outside."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from knotdice.core.build import Build
from knotdice.core.cube import BOTTOM
from knotdice.core.faces import Side
from knotdice.core.knot_faces import KnotOnDice, Layer
from knotdice.core.messages import Message, msg
from knotdice.core.solid import OuterFace, Rim, Solid, SolidPiece
from knotdice.stage.colours import coloured_loops
from knotdice.stage.curves import piece_at
from knotdice.stage.layout import Colour, Mark
from knotdice.table.solids import Aim, Stand

Pieces: TypeAlias = tuple[SolidPiece, ...]


class Statistic(NamedTuple):
    """A number, or a yes or no, that the panel shows with its label."""

    label: Message
    value: int | Message
    is_fault: bool = False
    is_success: bool = False

    @classmethod
    def yes_or_no(cls, label: Message, is_so: bool) -> "Statistic":
        return cls(label, msg("Yes") if is_so else msg("No"), is_success=is_so)

    @classmethod
    def clashes(cls, count: int) -> "Statistic":
        return cls(msg("Clashes"), count, is_fault=count > 0)


class BuildAnalysis:
    """The loops, faults and figures of the part of a build that is being judged."""

    figures: Sequence[Statistic]
    is_finished: bool
    clashes: Sequence[Sequence[Rim]]  # Each as the sides that have its cross.
    has_clashes_only_below = False

    def __init__(self, faces: Layer | Solid, colours: Sequence[str]) -> None:
        self.faces, self.knot = faces, KnotOnDice.of(faces)
        self.loops: Sequence[tuple[Pieces, Colour]] = [
            (loop.pieces, colour) for loop, colour in coloured_loops(self.knot.strands, colours)
        ]

    def marks(self, stand: Stand) -> list[Mark]:
        raise NotImplementedError

    def strand(self, aim: Aim) -> Pieces:
        """The one under the pointer, if that face is judged."""
        glyph = self.knot.glyphs.get(aim.face)
        return self._strands[aim.face, piece_at(glyph, aim.east, aim.north)] if glyph else ()

    @cached_property
    def _strands(self) -> dict[tuple[OuterFace, Side], Pieces]:
        return {
            (piece.cell, piece.over_side): each.pieces for each in self.knot.strands for piece in each.pieces
        }


class OutsideAnalysis(BuildAnalysis):
    """The analysis of a stack's whole outside."""

    def __init__(self, build: Build) -> None:
        self.solid = solid = Solid.of(build)
        super().__init__(solid, build.colours)
        self.is_finished, self.clashes = solid.is_wrapped, list(solid.clashes)
        self.has_clashes_only_below = {face.view for (face, _), _ in solid.clashes} == {BOTTOM}
        self.figures = (
            Statistic(msg("Faces"), len(solid.glyphs)),
            Statistic.clashes(len(solid.clashes)),
            Statistic.yes_or_no(msg("Wrapped"), solid.is_wrapped),
            Statistic(msg("Loops"), len(self.loops)),
        )

    def marks(self, stand: Stand) -> list[Mark]:
        return stand.crosses(self.solid.clashes)


class LayerAnalysis(BuildAnalysis):
    """The analysis of one layer or wall, as a flat design."""

    def __init__(self, layer: Layer, colours: Sequence[str]) -> None:
        self._layer, board = layer, layer.board
        super().__init__(layer, colours)
        self.is_finished = board.is_complete
        self.clashes = [((layer.face(cell), side),) for cell, side in board.clashes]
        knots = len(board.complete_designs)
        # Only a single design is ever complete, but "No" would be a riddle with nothing open.
        are_closed = knots > 1 and not (board.open_ends or board.clashes)
        self.figures = (
            Statistic(msg("Open ends"), len(board.open_ends)),
            Statistic.clashes(len(board.clashes)),
            Statistic(msg("Knots"), knots)
            if are_closed
            else Statistic.yes_or_no(msg("Complete"), board.is_complete),
            Statistic(msg("Loops"), len(self.loops)),
        )

    def marks(self, stand: Stand) -> list[Mark]:
        face, board = self._layer.face, self._layer.board
        return [
            *(stand.bead((face(cell), side)) for cell, side in board.open_ends),
            *(stand.cross((face(cell), side)) for cell, side in board.clashes),
        ]
