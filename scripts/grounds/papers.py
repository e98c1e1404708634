"""What is written and drawn on: vellum, the book, the scroll, the map and the chart."""

import math

import numpy as np
from PIL import ImageDraw, ImageFont

from grounds.easel import Easel, Rgb, mixed, shaded
from knotdice.stage.space import Array
from knotdice.store.resources import ASSETS

RED, LAPIS, INK, GOLD = (0.58, 0.13, 0.08), (0.1, 0.17, 0.4), (0.2, 0.12, 0.06), (0.9, 0.68, 0.2)
_WORDS = ("nodus", "filum", "sub", "et", "super", "in", "orbem", "redit", "sine", "fine", "textura", "manu")


def _gilt(easel: Easel) -> Array:
    return shaded(GOLD, 1 + 0.07 * easel.clouds(2))


def _ruled(easel: Easel, colour: Rgb = (0.83, 0.74, 0.56)) -> Array:
    rules = easel.within(easel.from_lines(easel.y, 0.5), 0.006)
    return mixed(easel.vellum(colour), INK, 0.09 * rules)


def leaf(easel: Easel) -> tuple[Array, Array]:
    border = mixed(easel.vellum(), RED, easel.band(0.0, 0.03) + easel.band(0.6, 0.63))
    border = mixed(mixed(border, _gilt(easel), easel.band(0.06, 0.57)), LAPIS, easel.band(0.1, 0.53))
    border = easel.plait(border, 0.065, 0.5, _gilt(easel), INK)
    dots = np.hypot(easel.from_lines(easel.x, 0.125), easel.across - 0.68)
    return easel.vellum(), mixed(border, RED, easel.within(dots, 0.016))


def _margin(easel: Easel) -> Array:
    """A page's, and below it the edges of all the others."""
    margin = mixed(easel.vellum(), RED, 0.8 * (easel.band(0.0, 0.02) + easel.band(0.05, 0.06)))
    edges = shaded((0.86, 0.76, 0.55), 0.85 + 0.14 * easel.noise(45, 0.3))
    return mixed(margin, edges, easel.band(easel.make.border - 0.03, 2))


def page(easel: Easel) -> tuple[Array, Array]:
    return _ruled(easel), _margin(easel)


def script(easel: Easel) -> tuple[Array, Array]:
    """A page that is already written."""
    font = ImageFont.truetype(next((ASSETS / "fonts").glob("Uncial*.ttf")), easel.scale * 0.66)
    written = _ruled(easel)
    for colour, rows in ((INK, [row for row in range(16) if row % 8]), (RED, [0, 8])):
        lines = {row: " ".join(easel.luck.choice(_WORDS, 14)) for row in rows}

        def write(
            pen: ImageDraw.ImageDraw, x: float, y: float, scale: float, lines: dict[int, str] = lines
        ) -> None:
            for row, line in lines.items():
                while pen.textlength(line, font) > (easel.span - 0.15) * scale:
                    line = line[:-1]
                pen.text((x + row * 1.7 % easel.span * scale, y + row * 0.5 * scale), line, 255, font, "ls")

        written = mixed(written, colour, easel.drawn(write) * (0.68 + 0.08 * easel.noise(3)))
    return written, _margin(easel)


def cover(easel: Easel) -> tuple[Array, Array]:
    hide = shaded((0.27, 0.07, 0.05), 1 + 0.09 * easel.noise(25) + 0.08 * easel.clouds(1))
    return hide, mixed(hide, _gilt(easel), 0.8 * easel.band(0.15, 0.18))


def scroll(easel: Easel) -> tuple[Array, Array]:
    fibres = 1 + 0.018 * easel.noise(16, 0.4) + 0.012 * easel.noise(0.4, 14)
    sheet = shaded(easel.vellum((0.8, 0.66, 0.43), 1.6), fibres)
    zigzag = np.abs(easel.across - 0.05 - 0.8 * easel.from_lines(easel.x, 0.25))
    return sheet, mixed(
        sheet, RED, 0.75 * (easel.within(zigzag, 0.016) + easel.band(0, 0.015) + easel.band(0.19, 0.2))
    )


def roller(easel: Easel) -> tuple[Array, Array]:
    rolled = shaded(easel.vellum((0.76, 0.61, 0.38), 2), 1 + 0.03 * easel.noise(12, 0.3))
    return rolled, rolled


def _scale_bar(easel: Easel, paper: Array, ink: Rgb) -> Array:
    period = easel.make.period
    bar = easel.band(0.02, 0.13) * easel.within(easel.from_lines(easel.x, period), period / 4)
    return mixed(
        paper, ink, 0.85 * (bar + easel.band(0, 0.025) + easel.band(0.125, 0.15) + easel.band(0.21, 0.22))
    )


def land_map(easel: Easel) -> tuple[Array, Array]:
    paper, height = easel.vellum((0.74, 0.63, 0.42), 2), easel.clouds(0.13, 5, 0.42)
    slope = np.hypot(*np.gradient(height, 1 / easel.scale)) + 0.05
    shore = (height + 1.1) / slope
    land = mixed(paper, (0.5, 0.54, 0.3), 0.3 * np.clip(0.6 - height, 0, 1))
    land = mixed(land, (0.42, 0.55, 0.53), 0.7 * easel.within(shore, 0))
    land = mixed(land, INK, 0.6 * easel.within(np.abs(shore), 0.014))
    land = mixed(
        land, INK, 0.14 * easel.within(easel.from_lines(shore, 0.12), 0.007) * (shore < 0) * (shore > -0.4)
    )
    spots = easel.luck.uniform(0, easel.span, (420, 2))
    heights = height[(spots[:, 1] * easel.scale).astype(int), (spots[:, 0] * easel.scale).astype(int)]

    def hills_and_woods(pen: ImageDraw.ImageDraw, left: float, top: float, scale: float) -> None:
        for (x, y), high in zip(spots * scale + (left, top), heights, strict=True):
            size = scale * 0.2
            if high > 0.8:
                pen.line([(x - 1.3 * size, y), (x, y - size * 1.2), (x + 1.3 * size, y)], 255, 4, "curve")
                for part in (0.2, 0.45, 0.7):
                    start = (x + 1.3 * size * part, y - size * 1.2 * (1 - part))
                    pen.line([start, (start[0] - size * 0.3, start[1] + size * 0.45)], 255, 2)
            elif -0.5 < high < -0.1:
                pen.ellipse((x - size * 0.4, y - size, x + size * 0.4, y - size * 0.25), None, 255, 3)
                pen.line([(x, y - size * 0.5), (x, y)], 255, 3)

    return mixed(land, INK, 0.42 * easel.drawn(hills_and_woods)), _scale_bar(easel, paper, INK)


def chart(easel: Easel) -> tuple[Array, Array]:
    paper, height = easel.vellum((0.78, 0.72, 0.56)), easel.clouds(0.2, 5, 0.5)
    shore = (1.75 - height) / (np.hypot(*np.gradient(height, 1 / easel.scale)) + 0.3)
    sea = mixed(paper, (0.16, 0.36, 0.5), 0.55 + 0.3 * np.clip(shore * 1.2, 0, 1) + 0.025 * easel.clouds(1))
    sea = mixed(mixed(sea, paper, easel.within(shore, 0)), INK, 0.6 * easel.within(np.abs(shore), 0.012))
    roses = ((3.5, 14.5), (11.5, 6.5))

    def rhumbs(pen: ImageDraw.ImageDraw, left: float, top: float, scale: float) -> None:
        for x, y in np.array(roses) * scale + (left, top):
            for turn in np.arange(16) * math.tau / 16:
                pen.line(
                    [(x, y), (x + math.cos(turn) * 11.3 * scale, y + math.sin(turn) * 11.3 * scale)], 110, 2
                )
            for radius in (0.62 * scale, 0.7 * scale):
                pen.ellipse((x - radius, y - radius, x + radius, y + radius), None, 255, 3)
            for point in (1, 3, 5, 7, 0, 2, 4, 6):
                way, length = np.exp(1j * point * math.tau / 8), (0.62 if point % 2 else 1.05) * scale
                for side, fill in ((1 + 1j, 255), (1 - 1j, 30)):
                    ends = (0j, way * length, way * side * 0.13 * scale)
                    pen.polygon([(x + end.real, y + end.imag) for end in ends], fill, 255, 2)

    return mixed(sea, (0.9, 0.85, 0.7), 0.5 * easel.drawn(rhumbs)), _scale_bar(
        easel, paper, (0.08, 0.16, 0.26)
    )
