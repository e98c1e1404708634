"""Drawing a shaped line: its ink as a mask, and its emoji in their own colours."""

import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

import uharfbuzz as hb
from PIL import Image, ImageChops

from knotdice.ui.text import plain
from knotdice.ui.text.shaping import Run
from knotdice.ui.text.typefaces import UNITS, Typeface, is_bold


def _placed(runs: Sequence[Run], x: float) -> Iterator[tuple[Run, float]]:
    for run in runs:
        yield run, x
        x += run.width


def draw_ink(mask: Image.Image, runs: Sequence[Run], font: str, pixels: int, x: int, baseline: int) -> None:
    # One pass for all the outlines leaves no seams where letters join. Its y runs upwards.
    outlines, unit = hb.RasterDraw(), pixels / UNITS
    outlines.extents = hb.RasterExtents(0, 0, mask.width, mask.height, 0)
    for run, left in _placed(runs, x):
        if run.typeface is None:
            plain.draw(mask, run.text, font, pixels, round(left), baseline)
            continue
        for glyph in run.glyphs:
            if not (run.typeface.has_colour and _picture(run.typeface, glyph.number, pixels)):
                outlines.transform = (unit, 0, 0, unit, left + glyph.x, mask.height - baseline + glyph.rise)
                outlines.draw_glyph(run.typeface.font(is_bold(font)), glyph.number)
    if drawn := outlines.render():
        mask.paste(ImageChops.lighter(mask, _as_image(drawn, "L", "L")))


def draw_colours(image: Image.Image, runs: Sequence[Run], pixels: int, x: int, baseline: int) -> None:
    for run, left in _placed(runs, x):
        if run.typeface and run.typeface.has_colour:
            for glyph in run.glyphs:
                if found := _picture(run.typeface, glyph.number, pixels):
                    picture, across, up = found
                    corner = (round(left + glyph.x) + across, baseline - round(glyph.rise) - up)
                    image.alpha_composite(picture, corner)


def _as_image(drawn: hb.RasterImage, mode: str, layout: str) -> Image.Image:
    extents = drawn.extents
    return Image.frombytes(
        mode, (extents.width, extents.height), drawn.buffer, "raw", layout, extents.stride, -1
    )


@lru_cache(maxsize=256)
def _picture(typeface: Typeface, glyph: int, pixels: int) -> tuple[Image.Image, int, int] | None:
    """A coloured glyph, and how far its top left corner is across and up from the pen."""
    font, unit = typeface.font(False), pixels / UNITS
    box = font.get_glyph_extents(glyph)
    if not box or not box.width or not box.height:
        return None
    # The fonts of Linux and macOS hold pictures, and that of Windows holds layers of outlines.
    if png := font.get_glyph_color_png(glyph).data:
        size = (max(1, round(box.width * unit)), max(1, round(-box.height * unit)))
        with suppress(OSError), Image.open(io.BytesIO(png)) as stored:
            picture = stored.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
            return (
                picture,
                round(box.x_bearing * unit),
                round(box.y_bearing * unit - typeface.sinking * pixels),
            )
    painter = hb.RasterPaint()
    painter.transform = (unit, 0, 0, unit, 0, 0)
    painter.set_glyph_extents(box)
    if not painter.paint_glyph_or_fail(font, glyph) or not (drawn := painter.render()):
        return None
    extents = drawn.extents
    return _as_image(drawn, "RGBA", "BGRa"), extents.x_origin, extents.y_origin + extents.height
