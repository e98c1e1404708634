"""Line art as pixels, for a preview, a PNG or a JPEG. It is drawn large and reduced, a band at a time."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from knotdice.core.faces import OPEN_SIDES, Glyph
from knotdice.export.ribbons import UNIT, piece_path, shapes_in
from knotdice.export.vector import (
    FACE_EDGE,
    FACE_LINE,
    INK,
    PAGE_GAP,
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
from knotdice.stage.space import Array

_OVERSAMPLE = 3
_PIXELS_A_BAND = 400_000
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], float)
_SMALLEST_WORDS = 1.5  # Pixels to the em.


class _Polyline(NamedTuple):
    """Something to fill and to stroke."""

    points: Array
    fill: str
    stroke: str
    width: float


def on_white(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image
    white = Image.new("RGB", image.size, WHITE)
    white.paste(image, mask=image)
    return white


def rasterised(art: VectorArt, width: int, letter: Letterer) -> Image.Image:
    """So many pixels wide, and clear wherever nothing is drawn."""
    left, top, across, down = art.box
    unit = width / across
    image = Image.new("RGBA", (width, max(1, round(down * art.height_in_pages * unit))))
    lines: list[_Polyline] = []
    words: list[VectorText] = []
    for number, page in enumerate(art.pages):
        origin = (-left * unit, (number * down * (1 + PAGE_GAP) - top) * unit)
        for item, (x, y), scale in flattened(page, origin, unit):
            if isinstance(item, VectorText):
                words.append(
                    item._replace(x=x + item.x * scale, y=y + item.y * scale, size=item.size * scale)
                )
            for line in _polylines(item, 3 + min(9, int(scale * UNIT / 40))):
                stop_if_unwanted()
                points = (line.points * scale + (x, y)) * _OVERSAMPLE
                lines.append(line._replace(points=points, width=line.width * scale * _OVERSAMPLE))
    _draw_in_bands(image, lines)
    for each in words:
        stop_if_unwanted()
        _write(image, each, letter)
    return image


def _polylines(item: VectorItem, steps: int) -> Iterator[_Polyline]:
    match item:
        case VectorPath(_, data, fill, width):
            for shape in shapes_in(data):
                points = shape.points(steps)
                yield _Polyline(np.vstack([points, points[:1]]), fill, INK, width)
        case VectorBox(x, y, width, height, fill, stroke, line):
            yield _Polyline(_SQUARE * (width, height) + (x, y), fill, stroke, line)
        case VectorLine(points, stroke, width, dashes, fill):
            for part in _dashes(points, dashes) if dashes else [np.array(points)]:
                yield _Polyline(part, fill, stroke, width)
        case VectorFace(glyph, placing, fill):
            matrix, offset = np.reshape(placing[:4], (2, 2)), placing[4:]
            scale = math.sqrt(abs(np.linalg.det(matrix)))
            yield _Polyline(_SQUARE * UNIT @ matrix + offset, fill, INK, FACE_EDGE * scale)
            for piece in _face_pieces(glyph):
                yield _Polyline(piece @ matrix + offset, WHITE, INK, FACE_LINE * scale)


@cache
def _face_pieces(glyph: Glyph) -> list[Array]:
    shapes = (shape for side in sorted(OPEN_SIDES[glyph]) for shape in shapes_in(piece_path(glyph, side)))
    return [shape.points(4).clip(0, UNIT) for shape in shapes]


def _dashes(ends: Sequence[Corner], dashes: Sequence[float]) -> Iterator[Array]:
    start, length = np.array(ends[0]), math.dist(ends[0], ends[-1])
    way = (np.array(ends[-1]) - start) / length
    for at in np.arange(0, length, sum(dashes)):
        yield start + np.outer((at, min(at + dashes[0], length)), way)


def _draw_in_bands(image: Image.Image, lines: Sequence[_Polyline]) -> None:
    height = max(8, _PIXELS_A_BAND // image.width)
    bands: dict[int, list[_Polyline]] = {}
    for line in lines:
        stop_if_unwanted()
        first, last = (
            int(each // (height * _OVERSAMPLE))
            for each in (line.points[:, 1].min() - line.width, line.points[:, 1].max() + line.width)
        )
        for band in range(first, last + 1):
            bands.setdefault(band, []).append(line)
    for band, top in enumerate(range(0, image.height, height)):
        report_progress(top / image.height)
        large = Image.new("RGBA", (image.width * _OVERSAMPLE, height * _OVERSAMPLE))
        draw = ImageDraw.Draw(large)
        for points, fill, stroke, width in bands.get(band, ()):
            stop_if_unwanted()
            flat = (points - (0, top * _OVERSAMPLE)).round().ravel().tolist()
            if fill:
                draw.polygon(flat, fill)
            if stroke:
                draw.line(flat, stroke, max(1, round(width)))
            if stroke and width > 4:  # Round joins. Pillow's own are slow, and leave cracks.
                for x, y in zip(flat[::2], flat[1::2], strict=True):
                    draw.circle((x, y), (width - 1) / 2, stroke)
        image.paste(large.reduce(_OVERSAMPLE), (0, top))


def _write(image: Image.Image, words: VectorText, letter: Letterer) -> None:
    if words.size < _SMALLEST_WORDS or not words.text.strip():
        return
    times = 1 if words.size > 24 else _OVERSAMPLE  # Small letters keep their proportions only if drawn large.
    ink, (x, y), width = letter(words, words.size * times)
    left = words.x - (x + width / 2 * (words.anchor == "middle")) / times
    corner, ink = (round(left), round(words.y - y / times)), ink.reduce(times)
    image.alpha_composite(
        ink, (max(corner[0], 0), max(corner[1], 0)), (max(-corner[0], 0), max(-corner[1], 0))
    )
