"""Which faces of a build make its knot: those on top, those of a wall, or the whole outside."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from knotdice.core.board import Board, Cell
from knotdice.core.build import Build, Position
from knotdice.core.cube import FRONT, ROUND, TOP, VIEWS, View, shown
from knotdice.core.faces import Glyph
from knotdice.core.net import along, cell_seen, position_seen
from knotdice.core.solid import Hull, OuterFace, Solid, SolidStrand
from knotdice.core.strands import End, Piece, Strand, strands

_FEWEST_TOUCHES = 3


class KnotFaces(StrEnum):
    """The choice of faces that are read as a build's knot."""

    TOP = "top"
    WALL = "wall"
    OUTSIDE = "outside"


class Layer(NamedTuple):
    """One slice through a build, as a board."""

    view: View
    depth: int  # Along the view's normal.
    positions: Mapping[Cell, Position]
    board: Board

    @classmethod
    def through(cls, build: Build, position: Position, view: View) -> "Layer":
        depth = along(position, view.normal)
        dice = {cell_seen(at, view): (at, die) for at, die in build if along(at, view.normal) == depth}
        board = Board((cell, shown(die.orientation, view)) for cell, (_, die) in dice.items())
        return cls(view, depth, {cell: at for cell, (at, _) in dice.items()}, board)

    def position(self, cell: Cell) -> Position:
        """Of any cell, with a die in it or not."""
        return position_seen(cell, self.view, self.depth)

    def face(self, cell: Cell) -> OuterFace:
        return OuterFace(self.positions[cell], self.view)


class KnotOnDice(NamedTuple):
    """The strands on some faces of a build: those of one layer, or of the whole outside."""

    glyphs: Mapping[OuterFace, Glyph]
    strands: Sequence[SolidStrand]
    hull: Hull | None = None  # Only the outside has one. The strands of a layer go round no edge.

    @classmethod
    def of(cls, faces: Layer | Solid) -> "KnotOnDice":
        if isinstance(faces, Solid):
            return cls(faces.glyphs, faces.strands, faces.hull)
        placed = [
            Strand(
                tuple(Piece(faces.face(piece.cell), *piece[1:]) for piece in strand.pieces),
                tuple(End(faces.face(end.cell), *end[1:]) for end in strand.ends),
            )
            for strand in strands(faces.board)
        ]
        return cls({faces.face(cell): glyph for cell, glyph in faces.board.items()}, placed)


def is_meant_as_a_solid(build: Build) -> bool:
    """It is wrapped, and too many of its dice touch for that to be luck."""
    solid = Solid.of(build)
    return solid.is_wrapped and len(VIEWS) * build.dice - len(solid.glyphs) >= 2 * _FEWEST_TOUCHES


def design_in(build: Build) -> Layer | None:
    """The one flat design that a build is, lying or standing. None for a solid, or an empty table."""
    if not build.dice:
        return None
    first, _ = next(iter(build))
    layers = (Layer.through(build, first, view) for view in (TOP, FRONT, *ROUND[1:]))
    whole = [layer for layer in layers if len(layer.board) == build.dice]
    # A row on the table is not a wall.
    whole = whole[:1] if whole and whole[0].view == TOP else whole
    if complete := [layer for layer in whole if layer.board.is_complete]:
        return complete[0]
    return whole[0] if whole and not is_meant_as_a_solid(build) else None
