"""A square of texture that tiles, measured in dice, and the strokes that the painters share."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np
from make_textures import noise, warped
from PIL import Image, ImageDraw

from knotdice.core.cube import NET
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.space import Array
from knotdice.store.resources import ASSETS

Rgb: TypeAlias = tuple[float, float, float]
Stroke: TypeAlias = Callable[[ImageDraw.ImageDraw, float, float, float], None]
_PIXELS_A_DIE = {8.0: 96, 16.0: 72}


def mixed(under: Array | Rgb, over: Array | Rgb, cover: Array) -> Array:
    share = np.clip(cover, 0, 1)[..., None]
    return np.asarray(np.asarray(under) * (1 - share) + np.asarray(over) * share)


def shaded(colour: Array | Rgb, light: Array) -> Array:
    return np.asarray(np.asarray(colour) * light[..., None])


@cache
def _face(glyph: str) -> Array:
    """The outline and the strand of one of the dice's own faces."""
    with Image.open(ASSETS / "textures" / "faces.png") as faces:
        side, layer = faces.width, list(NET).index(glyph)
        art = np.asarray(faces)[layer * side : (layer + 1) * side, :, :2] / 255
    small = [
        Image.fromarray(art[..., each].astype("f4")).resize((64, 64), Image.Resampling.BOX) for each in (0, 1)
    ]
    return np.stack([np.asarray(each) for each in small], axis=-1)


class Easel:
    """In the border's square, `across` runs from the inner edge of the border's top, outwards."""

    def __init__(self, finish: Finish) -> None:
        self.make = MAKES[finish]
        self.span = self.make.span
        self.scale = _PIXELS_A_DIE[self.span]
        self.side = round(self.span * self.scale)
        self.luck = np.random.default_rng(sum(finish.name.encode()))
        self.y, self.x = (np.indices((self.side, self.side)) + 0.5) / self.scale
        self.across = self.y - 1

    def noise(self, down: float, along: float | None = None) -> Array:
        """With about so many features to a die."""
        return noise(self.luck, self.x.shape, down * self.span, (along or down) * self.span)

    def clouds(self, coarsest: float, octaves: int = 5, fade: float = 0.62) -> Array:
        layers = np.sum([self.noise(coarsest * 2.2**each) * fade**each for each in range(octaves)], axis=0)
        return np.asarray(layers / layers.std())

    def within(self, distance: Array, reach: float) -> Array:
        """1 where the distance is under the reach, with an edge that is one pixel wide."""
        return np.asarray(np.clip((reach - distance) * self.scale + 0.5, 0, 1))

    def band(self, start: float, end: float) -> Array:
        return self.within(np.abs(self.across - (start + end) / 2), (end - start) / 2)

    def from_lines(self, position: Array, every: float) -> Array:
        return np.asarray(np.abs((position / every + 0.5) % 1 - 0.5) * every)

    def by_cell(self, columns: Array, rows: Array) -> Array:
        """One random number for each cell."""
        return np.asarray(self.luck.normal(size=(64, 64))[rows.astype(int) % 64, columns.astype(int) % 64])

    def vellum(self, colour: Rgb = (0.83, 0.74, 0.56), stains: float = 1.0) -> Array:
        skin = shaded(
            colour, 1 + 0.012 * self.clouds(0.8) + 0.01 * self.noise(30) + 0.008 * self.noise(4, 25)
        )
        return mixed(skin, (0.62, 0.47, 0.27), stains * 0.06 * (self.clouds(0.25) + 0.8))

    def wood(self, dark: Rgb, light: Rgb) -> Array:
        """With its grain along x."""
        rings = warped(self.noise(14, 0.25), 3 * self.noise(1.5, 0.4), np.zeros_like(self.x))
        return mixed(dark, light, 0.55 + 0.15 * rings + 0.1 * self.noise(2, 0.2) + 0.07 * self.noise(40, 3))

    def felt(self) -> Array:
        """White, to be dyed."""
        return shaded((1, 1, 1), 0.86 + 0.035 * self.noise(32) + 0.014 * self.clouds(1))

    def stone(self, colour: Array | Rgb) -> Array:
        relief = self.clouds(1.2, 5, 0.7)
        return shaded(colour, 1 + 0.035 * self.clouds(0.6) + 0.09 * (np.roll(relief, -2, axis=1) - relief))

    def plait(self, under: Array, start: float, width: float, strand: Array | Rgb, ink: Rgb) -> Array:
        """A band of knotwork, made of the dice's chain face."""
        art, down = _face("─"), (self.across - start) / width
        cells = art[np.clip(down * 64, 0, 63).astype(int), (self.x / width % 1 * 64).astype(int)]
        inside = (down > 0) & (down < 1)
        woven = mixed(under, shaded(strand, 0.4 + 0.6 * cells[..., 1]), (cells[..., 1] - 0.22) * 12 * inside)
        return mixed(woven, ink, cells[..., 0] * inside)

    def drawn(self, stroke: Stroke) -> Array:
        """The cover of a drawing that wraps round the edges. A stroke is given its origin and its scale."""
        image = Image.new("L", (self.side * 2, self.side * 2))
        for x in (-1, 0, 1):
            for y in (-1, 0, 1):
                stroke(ImageDraw.Draw(image), x * image.width, y * image.height, self.scale * 2)
        return np.asarray(np.asarray(image.reduce(2)) / 255)
