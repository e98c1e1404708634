"""Small pictures for the contents page: a puzzle's bare outline, or the knot that solved it."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance

from knotdice.core.build import Position
from knotdice.core.cube import FRONT, ROUND, TOP, View, shown
from knotdice.core.faces import Glyph
from knotdice.puzzles.progress import Page
from knotdice.puzzles.puzzle import Kind
from knotdice.stage.space import Array
from knotdice.ui import sprites

_FACE = 40
_OVERSAMPLE = 2
# From east, up and south to the picture's right and down.
_FROM_ABOVE = np.array([(1, 0), (0, 0), (0, 1)], float)
_FROM_A_CORNER = np.array([(0.87, 0.3), (0, -0.92), (-0.5, 0.48)])
_LIGHT = {TOP: 1.1, FRONT: 0.9, ROUND[1]: 0.65}
_PAPER, _GAP, _LINE = (226, 208, 166), (246, 236, 208), (168, 138, 84, 255)


@cache
def _face(glyph: Glyph, light: float, high_contrast: bool) -> Image.Image:
    return ImageEnhance.Brightness(sprites.face(glyph, _FACE, high_contrast).convert("RGB")).enhance(light)


def _faces(page: Page) -> Iterator[tuple[Position, View, Array]]:
    """From the back. Each has its north-west corner, and the steps along its top and down its left."""
    puzzle = page.puzzle
    onto = _FROM_A_CORNER if puzzle.kind is Kind.WRAP else _FROM_ABOVE
    for at in sorted(puzzle.places, key=sum):
        for view in (view for view in puzzle.views[at] if view in _LIGHT):
            normal, east, north = np.array([view.normal, view.east, view.north])
            corner = np.array([at.x, at.level, at.z]) + (normal - east + north) / 2
            yield at, view, np.array([corner, east, -north]) @ onto


def miniature(page: Page, high_contrast: bool, size: tuple[int, int]) -> Image.Image:
    whole = np.array(size) * _OVERSAMPLE
    faces, square = list(_faces(page)), np.array([(1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1)])
    points = np.vstack([square @ axes for _, _, axes in faces])
    low, high = points.min(axis=0), points.max(axis=0)
    scale = min(*((whole - 4) / (high - low)), whole[1] / 2.6)
    image = Image.new("RGBA", tuple(whole.tolist()), (*_PAPER, 0))
    for at, view, unscaled in faces:
        axes = unscaled * scale
        axes[0] += (whole - (low + high) * scale) / 2
        outline = square @ axes
        if page.knot is None:
            paper = _GAP if at in page.puzzle.holes else _PAPER
            fill = tuple(round(band * (0.6 + 0.36 * _LIGHT[view])) for band in paper)
            ImageDraw.Draw(image).polygon(outline.ravel().tolist(), fill, _LINE)
            continue
        corner = np.floor(outline.min(axis=0))
        box = tuple(np.ceil(outline.max(axis=0) - corner + 1).astype(int).tolist())
        back = np.linalg.inv(axes[1:].T) * (_FACE - 2)
        matrix = np.column_stack([back, back @ (corner - axes[0]) + 1]).ravel().tolist()
        art = _face(shown(page.knot[at], view), _LIGHT[view], high_contrast)
        mask = Image.new("L", box)
        ImageDraw.Draw(mask).polygon((outline - corner).ravel().tolist(), 255)
        laid = art.transform(box, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
        image.paste(laid, (int(corner[0]), int(corner[1])), mask)
    return image.reduce(_OVERSAMPLE)
