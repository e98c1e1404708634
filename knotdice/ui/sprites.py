"""The small pictures that panels are made of, drawn at the size at which they are shown."""

import math
from functools import cache, lru_cache
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from knotdice.core.cube import NET
from knotdice.core.faces import FACE_OF, Glyph, Side, turned
from knotdice.render.gl import open_texture
from knotdice.ui import theme

_OVERSAMPLE = 4
PANEL_SHADOW, PANEL_CORNER = 8, 22  # In the interface's units. The corner includes the shadow.
_ARROW = [(0, -0.9), (0.8, 0), (0.24, 0), (0.24, 0.9), (-0.24, 0.9), (-0.24, 0), (-0.8, 0)]
_PLUS_ARM = [(-0.3, -0.3), (-0.3, -0.92), (0.3, -0.92)]


def _quarter_turns(points: list[tuple[float, float]], quarters: float) -> list[tuple[float, float]]:
    cos, sin = math.cos(quarters * math.pi / 2), math.sin(quarters * math.pi / 2)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]


def _ring(radii: list[float]) -> list[tuple[float, float]]:
    return [_quarter_turns([(0, -radius)], 4 * at / len(radii))[0] for at, radius in enumerate(radii)]


_ICONS: dict[str, list[tuple[float, float]]] = {
    "disc": _ring([0.8] * 40),
    "triangle": [(0, -0.95), (0.95, 0.7), (-0.95, 0.7)],
    "square": _quarter_turns(_ring([1.0] * 4), 0.5),
    "diamond": _ring([1.0, 0.8] * 2),
    "star": _ring([1.0, 0.45] * 5),
    "plus": [point for turn in range(4) for point in _quarter_turns(_PLUS_ARM, turn)],
    "cross": [point for turn in range(4) for point in _quarter_turns(_PLUS_ARM, turn + 0.5)],
    "tick": [(-0.9, 0.05), (-0.6, -0.25), (-0.25, 0.15), (0.6, -0.8), (0.92, -0.5), (-0.25, 0.8)],
    **{name: _quarter_turns(_ARROW, turn) for turn, name in enumerate(("up", "right", "down", "left"))},
    "next": [(-0.45, -0.75), (0.65, 0), (-0.45, 0.75)],
    "previous": [(0.45, -0.75), (-0.65, 0), (0.45, 0.75)],
}


def _arc(radius: float, start: float, end: float, y: float = 0.0) -> list[tuple[float, float]]:
    """Clockwise from the top, in degrees."""
    angles = np.radians(np.linspace(start, end, 24))
    return [(radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]


def _oblong(left: float, top: float, right: float, bottom: float) -> list[tuple[float, float]]:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


# These are drawn with a pen, a stroke at a time.
_LINE_ICONS: dict[str, list[list[tuple[float, float]]]] = {
    "reset view": [
        *(_quarter_turns([(-0.8, -0.35), (-0.8, -0.8), (-0.35, -0.8)], turn) for turn in range(4)),
        _arc(0.22, 0, 360),
    ],
    "top view": [
        [(-0.85, 0.8), (-0.55, 0.35), (0.55, 0.35), (0.85, 0.8), (-0.85, 0.8)],
        [(0, -0.85), (0, 0)],
        [(-0.33, -0.33), (0, 0), (0.33, -0.33)],
    ],
    "front view": [
        _oblong(0.3, -0.75, 0.8, 0.75),
        [(-0.85, 0), (-0.05, 0)],
        [(-0.38, -0.33), (-0.05, 0), (-0.38, 0.33)],
    ],
    "turntable": [_arc(0.72, 60, 360), [(-0.2, -0.95), (0.1, -0.72), (-0.16, -0.42)]],
    "zoom in": [_arc(0.78, 0, 360), [(-0.35, 0), (0.35, 0)], [(0, -0.35), (0, 0.35)]],
    "zoom out": [_arc(0.78, 0, 360), [(-0.35, 0), (0.35, 0)]],
    "rules": [[*_arc(0.42, -80, 150, -0.4), (0, 0.12), (0, 0.3)], [(0, 0.74), (0, 0.78)]],
    "list actions": [
        _oblong(-0.9, -0.6, 0.9, 0.6),
        *([(x, -0.22), (x, -0.18)] for x in (-0.45, 0, 0.45)),
        [(-0.4, 0.22), (0.4, 0.22)],
    ],
    "pause": [_oblong(x - 0.07, -0.62, x + 0.07, 0.62) for x in (-0.35, 0.35)],
    "pointer": [
        [(-0.5, -0.85), (0.62, 0.2), (0.1, 0.26), (0.34, 0.82), (0.1, 0.26), (-0.5, 0.66), (-0.5, -0.85)]
    ],
    "brush": [
        [(0.8, -0.85), (-0.28, 0.02), (0.02, 0.32), (0.8, -0.85)],
        [(-0.28, 0.02), (-0.58, 0.25), (-0.82, 0.8), (-0.2, 0.66), (0.02, 0.32)],
    ],
    "path": [
        [(0.85 * math.sin(turn), 0.5 * math.sin(2 * turn)) for turn in np.linspace(start, end, 24)]
        for start, end in ((0.3, 3.4), (3.4, 5.98))
    ],
    "block": [
        [*_ring([0.9] * 6), (0, -0.9)],
        *([(0, 0), corner] for corner in _ring([0.9] * 6)[1::2]),
    ],
    "select": [
        *(_quarter_turns([(-0.8, -0.5), (-0.8, -0.8), (-0.5, -0.8)], turn) for turn in range(4)),
        *(_quarter_turns([(-0.13, -0.8), (0.13, -0.8)], turn) for turn in range(4)),
    ],
    "mirror": [
        *([(0.3 * way, -0.6), (0.9 * way, 0.6), (0.3 * way, 0.6), (0.3 * way, -0.6)] for way in (-1, 1)),
        [(0, -0.9), (0, 0.9)],
    ],
    "words": [[(-0.75, 0.82), (0, -0.85), (0.75, 0.82)], [(-0.46, 0.25), (0.46, 0.25)]],
    "glue": [[(0, -0.9), *_arc(0.56, 62, 298, 0.3), (0, -0.9)], _arc(0.26, 100, 175, 0.3)],
    "cut away": [
        _oblong(-0.6, 0.0, 0.6, 0.85),
        [(-0.92, 0.0), (0.92, 0.0)],
        *([(0.6 * way, -0.45), (0.6 * way, -0.8), (0.25 * way, -0.8)] for way in (-1, 1)),
    ],
    "cords": [
        [(x - 0.33, y) for x, y in _arc(0.56, 62, 372)],
        [(x + 0.33, y) for x, y in _arc(0.56, -118, 192)],
    ],
    "turn over": [
        _oblong(-0.4, 0.05, 0.4, 0.85),
        _arc(0.8, -85, 85),
        [(0.5, -0.26), (0.8, 0), (0.92, -0.38)],
    ],
    "unfold": [
        _oblong(-0.9, -0.24, 0.9, 0.24),
        _oblong(-0.45, -0.75, 0.02, 0.75),
        [(0.46, -0.24), (0.46, 0.24)],
    ],
}
_PEN = 0.085  # Its radius.


def white(mask: Image.Image) -> Image.Image:
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image


def icon(name: str, pixels: int) -> Image.Image:
    half = pixels * _OVERSAMPLE / 2
    mask = Image.new("L", (pixels * _OVERSAMPLE,) * 2)
    draw, pen = ImageDraw.Draw(mask), _PEN * half
    if name in _ICONS:
        draw.polygon([(half + x * half, half + y * half) for x, y in _ICONS[name]], 255)
    else:
        for stroke in _LINE_ICONS[name]:
            points = [(half + x * half, half + y * half) for x, y in stroke]
            draw.line(points, 255, round(2 * pen))
            for x, y in points:
                draw.ellipse((x - pen, y - pen, x + pen, y + pen), 255)
    return white(mask.reduce(_OVERSAMPLE))


@lru_cache(maxsize=32)
def _rounded(size: int, inset: float, radius: float, thickness: float = 0) -> Image.Image:
    mask = Image.new("L", (size * _OVERSAMPLE,) * 2)
    low, high = round(inset * _OVERSAMPLE), round((size - inset) * _OVERSAMPLE) - 1
    fill, line = (None, round(thickness * _OVERSAMPLE)) if thickness else (255, 0)
    ImageDraw.Draw(mask).rounded_rectangle((low, low, high, high), radius * _OVERSAMPLE, fill, 255, line)
    return mask.reduce(_OVERSAMPLE)


def box(corner: int, thickness: int) -> Image.Image:
    """A rounded box or its outline, with a middle of two pixels for stretching."""
    return white(_rounded(2 * corner + 2, 0, corner, thickness))


def vellum_side(scale: float) -> int:
    return max(round(240 * scale), 48)


@lru_cache(maxsize=1)
def vellum(scale: float) -> Image.Image:
    """A mottled sheet with a gold rule and a soft shadow."""
    size, shadow = vellum_side(scale), round(PANEL_SHADOW * scale)
    luck = Random(5)  # numpy's own generators are slow to import.
    mottle = np.zeros((size, size), "f4")
    for cells, strength in ((5, 2.6), (14, 1.5), (48, 0.9)):
        specks = np.array([luck.gauss(0, strength) for _ in range(cells**2)], "f4")
        coarse = Image.fromarray(specks.reshape(cells, cells))
        mottle += np.asarray(coarse.resize((size, size), Image.Resampling.BICUBIC))
    colours = np.array(theme.VELLUM[:3]) * 255 + mottle[..., None] * (0.7, 0.9, 1.4)
    sheet = Image.fromarray(np.clip(colours, 0, 255).astype(np.uint8)).convert("RGBA")
    rule = _rounded(size, shadow + round(4 * scale), 4 * scale, max(1, round(scale)))
    sheet.paste((186, 146, 66, 255), mask=rule)
    sheet.putalpha(_rounded(size, shadow, 7 * scale))
    behind = Image.new("RGBA", sheet.size)
    blurred = _rounded(size, shadow, 7 * scale).filter(ImageFilter.GaussianBlur(3 * scale))
    behind.putalpha(blurred.point(lambda value: value * 0.8))
    return Image.alpha_composite(behind, sheet)


def sunburst(size: tuple[int, int]) -> Image.Image:
    """Rays that fade outwards, from a little below the middle."""
    width, height = size
    down, across = np.mgrid[:height, :width] - np.array([height * 0.56, width / 2])[:, None, None]
    reach = np.hypot(across, down) / (width * 0.56)
    rays = np.clip(0.5 + np.cos(18 * np.arctan2(down, across)) * reach * 5, 0, 1)
    return white(Image.fromarray((255 * rays * np.clip(1 - reach, 0, 1)).astype(np.uint8)))


@cache
def _layers(texture: str) -> list[tuple[Image.Image, ...]]:
    """The bands of each face."""
    sheet = open_texture(texture)
    side = sheet.width
    return [sheet.crop((0, top, side, top + side)).split() for top in range(0, sheet.height, side)]


def load_art() -> None:
    _layers("faces.png")
    _layers("pieces.png")


def _in_the_art(glyph: Glyph) -> tuple[int, int]:
    """A face's layer, and the quarter turns from how it lies there."""
    layer, home = next(each for each in enumerate(NET) if FACE_OF[each[1]] is FACE_OF[glyph])
    return layer, next(turn for turn in range(4) if turned(home, turn) == glyph)


def piece(glyph: Glyph, over_side: Side, pixels: int) -> Image.Image:
    """One piece of strand, to be coloured and laid over its face."""
    layer, quarters = _in_the_art(glyph)
    silver, tone = _layers("faces.png")[layer][:2]
    own = _layers("pieces.png")[layer][over_side.turned(-quarters)]
    bands = (tone.point(lambda value: min(255, 76 + value * 0.76)), ImageChops.subtract(own, silver))
    shade, cover = (band.resize((pixels, pixels), Image.Resampling.BOX) for band in bands)
    return Image.merge("RGBA", (shade, shade, shade, cover)).rotate(-90 * quarters)


def face(glyph: Glyph, pixels: int, high_contrast: bool) -> Image.Image:
    """A turned face, from the same art as the dice."""
    layer, quarters = _in_the_art(glyph)
    return _unturned_face(layer, pixels, high_contrast).rotate(-90 * quarters)


@lru_cache(maxsize=48)
def _unturned_face(layer: int, pixels: int, high_contrast: bool) -> Image.Image:
    silver, tone = (
        np.asarray(band.resize((pixels, pixels), Image.Resampling.LANCZOS, reducing_gap=3))[..., None] / 255
        for band in _layers("faces.png")[layer][:2]
    )
    ground, strand, line = np.array(
        [(8, 8, 8), (255, 255, 255), (0, 0, 0)]
        if high_contrast
        else [(6, 48, 30), (34, 150, 92), (238, 244, 238)]
    )
    colours = (ground + (strand - ground) * tone) * (1 - silver) + line * silver
    image = Image.fromarray(colours.astype(np.uint8)).convert("RGBA")
    image.putalpha(_rounded(pixels, 0, pixels / 10))
    return image
