"""Line art as SVG. Several pages go one under another."""

import re
from collections.abc import Collection, Iterator, Sequence
from xml.sax.saxutils import escape

from knotdice.core.board import Board
from knotdice.core.faces import GLYPHS, OPEN_SIDES, Glyph
from knotdice.core.messages import Text
from knotdice.export.line_art import design_art
from knotdice.export.ribbons import UNIT, piece_path
from knotdice.export.vector import (
    FACE_EDGE,
    FACE_LINE,
    INK,
    PAGE_GAP,
    VectorArt,
    VectorBox,
    VectorFace,
    VectorGroup,
    VectorItem,
    VectorLine,
    VectorPath,
    VectorText,
    flattened,
)
from knotdice.jobs.stopping import stop_if_unwanted

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def design_svg(board: Board, title: Text) -> str:
    return svg_text(design_art(board, title))


def svg_text(art: VectorArt) -> str:
    (width, height), (left, top, across, down), pages = art.size, art.box, art.height_in_pages
    faces = {
        item.glyph for page in art.pages for item, _, _ in flattened(page) if isinstance(item, VectorFace)
    }
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{_numbers(width)}mm" height="{_numbers(height * pages)}mm" '
        f'viewBox="{_numbers(left, top, across, down * pages)}" '
        'font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">',
        f"<title>{_text(art.title)}</title>",
        *(_definitions(faces) if faces else ()),
    ]
    for at, page in enumerate(art.pages):
        lines += _elements([VectorGroup(f"page-{at + 1}", page, (0, at * down * (1 + PAGE_GAP)))])
    return "\n".join([*lines, "</svg>"]) + "\n"


def _text(words: Text) -> str:
    """Safe in an element. Only what XML has no way at all to write is left out."""
    return escape(_NOT_XML.sub("", str(words)), {"\r": "&#13;"})


def _numbers(*numbers: float) -> str:
    return " ".join(
        f"{round(each, 6) + 0:.10g}" if abs(each) < 1 else f"{round(each, 2):.10g}" for each in numbers
    )


def _definitions(glyphs: Collection[Glyph]) -> Iterator[str]:
    """Each face is drawn once, and takes its ground's colour from where it is used."""
    yield f'<defs><clipPath id="square"><rect width="{UNIT}" height="{UNIT}"/></clipPath>'
    for glyph in sorted(glyphs):
        pieces = "".join(piece_path(glyph, side) for side in sorted(OPEN_SIDES[glyph]))
        yield (
            f'<g id="face-{GLYPHS.index(glyph)}" stroke="{INK}">'
            f'<rect width="{UNIT}" height="{UNIT}" stroke-width="{FACE_EDGE}"/>'
            f'<path d="{pieces}" fill="#fff" stroke-width="{FACE_LINE}" clip-path="url(#square)"/></g>'
        )
    yield "</defs>"


def _paint(fill: str, stroke: str, width: float) -> str:
    return f'fill="{fill or "none"}"' + (
        f' stroke="{stroke}" stroke-width="{_numbers(width)}"' if stroke else ""
    )


def _elements(items: Sequence[VectorItem]) -> Iterator[str]:
    for item in items:
        stop_if_unwanted()
        match item:
            case VectorGroup(name, inner, offset, scale):
                moved = f' transform="translate({_numbers(*offset)}) scale({_numbers(scale)})"'
                yield f'<g id="{name}"{"" if (offset, scale) == ((0, 0), 1) else moved}>'
                yield from _elements(inner)
                yield "</g>"
            case VectorPath(name, data, fill, width):
                yield f'<path id="{name}" {_paint(fill, INK, width)} d="{data}"/>'
            case VectorBox(x, y, width, height, fill, stroke, line):
                extent = f'width="{_numbers(width)}" height="{_numbers(height)}"'
                yield f'<rect x="{_numbers(x)}" y="{_numbers(y)}" {extent} {_paint(fill, stroke, line)}/>'
            case VectorLine(points, stroke, width, dashes, fill, kind):
                dashed = f' stroke-dasharray="{_numbers(*dashes)}"' if dashes else ""
                corners = " ".join(_numbers(*point) for point in points)
                yield f'<polyline class="{kind}" points="{corners}" {_paint(fill, stroke, width)}{dashed}/>'
            case VectorText(words, x, y, size, colour, anchor, is_bold):
                style = ' text-anchor="middle"' * (anchor == "middle") + ' font-weight="bold"' * is_bold
                place = f'x="{_numbers(x)}" y="{_numbers(y)}" font-size="{_numbers(size)}"'
                yield f'<text {place} fill="{colour}"{style}>{_text(words)}</text>'
            case VectorFace(glyph, placing, fill):
                face = f"#face-{GLYPHS.index(glyph)}"
                yield f'<use xlink:href="{face}" fill="{fill}" transform="matrix({_numbers(*placing)})"/>'
