"""A design as line art, at the size of real dice, with one path for each strand."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from xml.sax.saxutils import escape

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.build import Build
from knotdice.core.cube import BOTTOM, TOP
from knotdice.core.faces import Glyph
from knotdice.core.knot_faces import design_in
from knotdice.core.messages import Text
from knotdice.core.net import SIDE_NAMES, six_sides, unfolded
from knotdice.core.solid import OuterFace, Solid
from knotdice.core.strands import CellT, Piece, Strand, strands
from knotdice.export.ribbons import UNIT, strand_path
from knotdice.export.visibility import check_visible
from knotdice.jobs.stopping import report_progress
from knotdice.stage.colours import as_bytes, coloured_loops
from knotdice.stage.layout import Colour

DIE_MILLIMETRES = 20
INK = "#1f1a14"
_MARGIN = UNIT // 4
_OPEN_STRAND = "#2f9a63"  # The dice's own green, as on the screen.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def text(words: Text) -> str:
    """Safe in an element. Only what XML has no way at all to write is left out."""
    return escape(_NOT_XML.sub("", str(words)), {"\r": "&#13;"})


def document(title: Text, size: tuple[float, float], box: Sequence[float], body: Iterable[str]) -> str:
    """The size is in millimetres."""
    bounds = " ".join(f"{each:.10g}" for each in box)
    head = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{size[0]:.10g}mm" height="{size[1]:.10g}mm" viewBox="{bounds}">'
    )
    lines = ('<?xml version="1.0" encoding="UTF-8"?>', head, f"<title>{text(title)}</title>", *body, "</svg>")
    return "\n".join(lines) + "\n"


def design_svg(board: Board, title: Text, outline: bool = False) -> str:
    """With `outline`, the strands are white, to be coloured in."""
    check_visible(board)
    found = [(each.pieces, colour) for each, colour in _loops_first(list(strands(board)))]
    return _drawing(board, found, title, outline, [])


def build_svg(build: Build, title: Text, outline: bool = False) -> str:
    """The design that it is, lying or standing, or else its outside unfolded."""
    design = design_in(build)
    return design_svg(design.board, title, outline) if design else net_svg(Solid.of(build), title, outline)


def net_svg(solid: Solid, title: Text, outline: bool = False) -> str:
    """A stack unfolded, with its faces ruled faintly to fold along."""
    check_visible({at.column for at in solid.dice})
    net = unfolded(solid.dice)
    cells = {face: cell for cell, face in net.items()}
    found = [
        ([Piece(cells[piece.cell], *piece[1:]) for piece in each.pieces if piece.cell in cells], colour)
        for each, colour in _loops_first(solid.strands)
    ]
    squares = [f'<rect x="{x * UNIT}" y="{y * UNIT}" width="{UNIT}" height="{UNIT}"/>' for x, y in net]
    faces = ['<g fill="none" stroke="#bbb" stroke-width="8">', *squares, "</g>"]
    glyphs = {cell: solid.glyphs[face] for cell, face in net.items()}
    return _drawing(
        glyphs, [each for each in found if each[0]], title, outline, [*faces, *_names(six_sides(solid.dice))]
    )


def _loops_first(found: Sequence[Strand[CellT]]) -> Iterator[tuple[Strand[CellT], Colour | None]]:
    """A strand with ends has no colour of its own."""
    yield from coloured_loops(found)
    yield from ((each, None) for each in found if not each.is_loop)


def _names(net: Mapping[Cell, OuterFace]) -> Iterator[str]:
    """Each is beside its side, in one of the empty corners of the cross."""
    yield f'<g id="names" font-family="Helvetica, Arial, sans-serif" font-size="{UNIT // 5}" fill="#777">'
    for view, name in SIDE_NAMES.items():
        left, top, right, bottom = Extent.of(cell for cell, face in net.items() if face.view == view)
        if view in (TOP, BOTTOM):
            x, y, anchor = right + 1.15, top + 0.3 if view == TOP else bottom + 0.9, "start"
        else:
            x, y, anchor = (left + right + 1) / 2, bottom + 1.3, "middle"
        yield f'<text x="{x * UNIT:.0f}" y="{y * UNIT:.0f}" text-anchor="{anchor}">{text(name)}</text>'
    yield "</g>"


def _drawing(
    glyphs: Mapping[Cell, Glyph],
    found: Sequence[tuple[Sequence[Piece], Colour | None]],
    title: Text,
    outline: bool,
    under: list[str],
) -> str:
    loops, paths = sum(colour is not None for _, colour in found), []
    for number, (pieces, colour) in enumerate(found):
        report_progress(number / len(found))
        fill = "#fff" if outline else "#" + bytes(as_bytes(colour)).hex() if colour else _OPEN_STRAND
        name = f"loop-{number + 1}" if colour else f"strand-{number + 1 - loops}"
        data = strand_path([(piece, glyphs[piece.cell]) for piece in pieces])
        paths.append(f'<path id="{name}" fill="{fill}" d="{data}"/>')
    extent = Extent.of(glyphs)
    width, height = extent.width * UNIT + 2 * _MARGIN, extent.height * UNIT + 2 * _MARGIN
    return document(
        title,
        (width * DIE_MILLIMETRES / UNIT, height * DIE_MILLIMETRES / UNIT),
        (extent.left * UNIT - _MARGIN, extent.top * UNIT - _MARGIN, width, height),
        [*under, f'<g stroke="{INK}" stroke-width="26" stroke-linejoin="round">', *paths, "</g>"],
    )
