"""A design as line art, at the size of real dice or filling a page, with one path for each strand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.faces import Glyph
from knotdice.core.messages import Text
from knotdice.core.strands import CellT, Piece, Strand, strands
from knotdice.export.ribbons import UNIT, strand_path
from knotdice.export.style import DIE_MILLIMETRES, PLAIN, KnotStyle
from knotdice.export.vector import (
    WHITE,
    VectorArt,
    VectorBox,
    VectorItem,
    VectorPath,
    VectorText,
    fitting_size,
)
from knotdice.export.visibility import check_visible
from knotdice.jobs.stopping import report_progress
from knotdice.stage.colours import as_hex, coloured_loops

OPEN_STRAND = "#2f9a63"  # The dice's own green, as on the screen.
_MARGIN, _PAPER_MARGIN = UNIT // 4, 15  # The second is in millimetres.
_OUTLINE = 26
_HEADING_SHARE, _HEADING_ROOM = 0.06, 2.1  # Of the knot's longer side; and in ems.
Dyed: TypeAlias = tuple[str, str, Sequence[Piece[CellT]]]


def dyed(found: Sequence[Strand[CellT]], style: KnotStyle) -> Iterator[Dyed[CellT]]:
    """Each strand's id, fill and pieces. Loops come first. One with ends has no colour of its own."""
    for number, (loop, colour) in enumerate(coloured_loops(found, style.colours), 1):
        yield (f"loop-{number}", WHITE if style.is_outline else as_hex(colour), loop.pieces)
    for number, strand in enumerate((each for each in found if not each.is_loop), 1):
        yield (f"strand-{number}", WHITE if style.is_outline else OPEN_STRAND, strand.pieces)


def ribbons(
    glyphs: Mapping[Cell, Glyph], found: Sequence[Dyed[Cell]], style: KnotStyle, is_flush: bool = False
) -> Iterator[VectorPath]:
    for number, (name, fill, pieces) in enumerate(found):
        report_progress(number / len(found))
        data = strand_path([(piece, glyphs[piece.cell]) for piece in pieces], style.band.value, is_flush)
        yield VectorPath(name, data, fill, _OUTLINE)


def design_art(board: Board, title: Text, style: KnotStyle = PLAIN) -> VectorArt:
    """On paper it is as large as will fit, and the page is turned to suit it."""
    check_visible(board)
    extent = Extent.of(board)
    left, top, width, height = (
        each * UNIT for each in (extent.left, extent.top, extent.width, extent.height)
    )
    items: list[VectorItem] = [*ribbons(board, list(dyed(list(strands(board)), style)), style)]
    if style.heading:
        size = fitting_size(style.heading, width, max(0.4 * UNIT, _HEADING_SHARE * max(width, height)))
        baseline = top + height + size * (_HEADING_ROOM - 0.4)
        items.append(
            VectorText(style.heading, left + width / 2, baseline, size, style.lettering, "middle", True)
        )
        height += round(size * _HEADING_ROOM)
    if style.paper:
        across, down = sorted(style.paper.size, reverse=width > height)
        scale = max(width / (across - 2 * _PAPER_MARGIN), height / (down - 2 * _PAPER_MARGIN))
        spare = (across * scale - width, down * scale - height)
    else:
        spare = (2 * _MARGIN, 2 * _MARGIN)
        across, down = ((each + 2 * _MARGIN) * DIE_MILLIMETRES / UNIT for each in (width, height))
    box = (left - spare[0] / 2, top - spare[1] / 2, width + spare[0], height + spare[1])
    ground = [VectorBox(*box, style.ground)] if style.ground else []
    return VectorArt(title, (across, down), box, [[*ground, *items]])
