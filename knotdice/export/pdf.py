"""Line art or a picture as a PDF. Only this module loads ReportLab."""

from functools import cache
from io import BytesIO

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from knotdice.core.faces import GLYPHS, OPEN_SIDES
from knotdice.core.messages import Text
from knotdice.export.ribbons import UNIT, piece_path, shapes_in
from knotdice.export.vector import (
    FACE_EDGE,
    FACE_LINE,
    INK,
    WHITE,
    Corner,
    Letterer,
    VectorArt,
    VectorBox,
    VectorFace,
    VectorItem,
    VectorLine,
    VectorPath,
    VectorText,
    flattened,
)
from knotdice.jobs.stopping import report_progress, stop_if_unwanted
from knotdice.store.resources import ASSETS

_PIXELS_AN_EM = 200
_DOTS_AN_INCH = 300
_ROUND, _NON_ZERO = 1, 1
rl_config.useA85 = False  # Spelling every stream out as text is slow, and makes it larger.


def pdf_bytes(art: VectorArt, letter: Letterer) -> bytes:
    """Words in a script that our own font lacks are set as `letter` draws them."""
    canvas, (left, top, across, _) = _canvas(art.title, art.size), art.box
    unit = art.size[0] * mm / across
    glyphs = {
        item.glyph for page in art.pages for item, _, _ in flattened(page) if isinstance(item, VectorFace)
    }
    for glyph in sorted(glyphs):
        _define_face(canvas, glyph)
    for number, page in enumerate(art.pages):
        report_progress(number / len(art.pages))
        canvas.transform(unit, 0, 0, -unit, -left * unit, art.size[1] * mm + top * unit)
        canvas.setLineJoin(_ROUND)
        for item, offset, scale in flattened(page):
            stop_if_unwanted()
            canvas.saveState()
            canvas.transform(scale, 0, 0, scale, *offset)
            _draw(canvas, item, letter)
            canvas.restoreState()
        canvas.showPage()
    return bytes(canvas.getpdfdata())


def picture_pdf(jpeg: bytes, title: Text) -> bytes:
    """One page that is all picture, at the size at which it prints sharply. The JPEG goes in as it is."""
    picture = ImageReader(BytesIO(jpeg))
    width, height = (each * 25.4 / _DOTS_AN_INCH for each in picture.getSize())
    canvas = _canvas(title, (width, height))
    canvas.drawImage(picture, 0, 0, width * mm, height * mm)
    return bytes(canvas.getpdfdata())


def _canvas(title: Text, size: Corner) -> Canvas:
    canvas = Canvas(
        BytesIO(), (size[0] * mm, size[1] * mm), invariant=True, initialFontName=_font(False).fontName
    )
    canvas.setTitle(str(title).encode(errors="ignore").decode())
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Knot Dice")
    return canvas


@cache
def _font(is_bold: bool) -> TTFont:
    name = "AtkinsonHyperlegible-Bold" if is_bold else "AtkinsonHyperlegible-Regular"
    pdfmetrics.registerFont(font := TTFont(name, str(ASSETS / "fonts" / f"{name}.ttf")))
    return font


def _define_face(canvas: Canvas, glyph: str) -> None:
    """Its ground has the colour that is set where it is used."""
    canvas.beginForm(f"face{GLYPHS.index(glyph)}", -FACE_EDGE, -FACE_EDGE, UNIT + FACE_EDGE, UNIT + FACE_EDGE)
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(FACE_EDGE)
    square = canvas.beginPath()
    square.rect(0, 0, UNIT, UNIT)
    canvas.clipPath(square, stroke=1, fill=1)
    _ribbons(canvas, "".join(piece_path(glyph, side) for side in sorted(OPEN_SIDES[glyph])), WHITE, FACE_LINE)
    canvas.endForm()


def _set_paint(canvas: Canvas, fill: str, stroke: str, width: float) -> dict[str, bool]:
    canvas.setFillColor(fill or WHITE)
    canvas.setStrokeColor(stroke or INK)
    canvas.setLineWidth(width)
    return {"fill": bool(fill), "stroke": bool(stroke)}


def _ribbons(canvas: Canvas, data: str, fill: str, width: float) -> None:
    paint = _set_paint(canvas, fill, INK, width)
    for shape in shapes_in(data):
        stop_if_unwanted()
        path = canvas.beginPath()
        path.moveTo(*shape.start)
        for curve in (shape.curves + shape.start).reshape(-1, 6).tolist():
            path.curveTo(*curve)
        if shape.is_closed:
            path.close()
        canvas.drawPath(path, fillMode=_NON_ZERO, **paint)


def _draw(canvas: Canvas, item: VectorItem, letter: Letterer) -> None:
    match item:
        case VectorPath(_, data, fill, width):
            _ribbons(canvas, data, fill, width)
        case VectorBox(x, y, width, height, fill, stroke, line):
            canvas.rect(x, y, width, height, **_set_paint(canvas, fill, stroke, line))
        case VectorLine(points, stroke, width, dashes, fill):
            path = canvas.beginPath()
            path.moveTo(*points[0])
            for point in points[1:]:
                path.lineTo(*point)
            canvas.setDash(list(dashes))
            canvas.drawPath(path, **_set_paint(canvas, fill, stroke, width))
        case VectorFace(glyph, placing, fill):
            canvas.transform(*placing)
            canvas.setFillColor(fill)
            canvas.doForm(f"face{GLYPHS.index(glyph)}")
        case VectorText():
            _write(canvas, item, letter)


def _write(canvas: Canvas, words: VectorText, letter: Letterer) -> None:
    font, is_centred = _font(words.is_bold), words.anchor == "middle"
    canvas.transform(1, 0, 0, -1, words.x, words.y)
    if all(ord(each) in font.face.charToGlyph for each in words.text):
        canvas.setFillColor(words.colour)
        canvas.setFont(font.fontName, words.size)
        (canvas.drawCentredString if is_centred else canvas.drawString)(0, 0, words.text)
        return
    image, (x, y), width = letter(words, _PIXELS_AN_EM)
    canvas.scale(*[words.size / _PIXELS_AN_EM] * 2)
    canvas.drawImage(ImageReader(image), -x - is_centred * width / 2, y - image.height, *image.size, "auto")
