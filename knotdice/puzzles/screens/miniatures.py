"""Small pictures for the contents page: a puzzle's bare outline, or the knot that solved it."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance

from knotdice.core.cube import FRONT, ROUND, TOP, shown
from knotdice.core.faces import Glyph
from knotdice.puzzles.progress import PuzzleProgress
from knotdice.stage.space import Array
from knotdice.ui import sprites

_FACE = 40
_OVERSAMPLE = 2
_FEWEST_ROWS = 2.6  # So that a puzzle of two dice looks small.
# From east, up and south to the picture's right and down.
_FROM_ABOVE = np.array([(1, 0), (0, 0), (0, 1)], float)
_FROM_A_CORNER = np.array([(0.87, 0.3), (0, -0.92), (-0.5, 0.48)])
_LIGHT = {TOP: 1.1, FRONT: 0.9, ROUND[1]: 0.65}
# From a die's centre to the corners of a face, clockwise from the north-west.
_CORNERS = {
    view: np.array([(1, -1, 1), (1, 1, 1), (1, 1, -1), (1, -1, -1)])
    @ [view.normal, view.east, view.north]
    / 2
    for view in _LIGHT
}
_PAPER, _GAP, _LINE = (226, 208, 166), (246, 236, 208), (168, 138, 84, 255)


@cache
def _face(glyph: Glyph, high_contrast: bool) -> Image.Image:
    return sprites.face(glyph, _FACE, high_contrast).convert("RGB")


def _slanted(art: Image.Image, outline: Array) -> Image.Image:
    """The art in a parallelogram, whose least x and y are 0."""
    size = tuple(np.ceil(outline.max(axis=0) + 1).astype(int).tolist())
    back = np.linalg.inv((outline[1::2] - outline[0]).T) * (_FACE - 2)
    matrix = np.column_stack([back, 1 - back @ outline[0]]).ravel().tolist()
    tile = art.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).polygon(outline.ravel().tolist(), 255)
    tile.putalpha(mask)
    return tile


def miniature(progress: PuzzleProgress, high_contrast: bool, size: tuple[int, int]) -> Image.Image:
    puzzle, whole = progress.puzzle, np.array(size) * _OVERSAMPLE
    faces = [
        (at, view) for at in sorted(puzzle.places, key=sum) for view in puzzle.views[at] if view in _LIGHT
    ]
    centres = np.array([[(at.x, at.level, at.z)] for at, _ in faces])
    onto = _FROM_A_CORNER if puzzle.is_solid else _FROM_ABOVE
    outlines = (centres + np.array([_CORNERS[view] for _, view in faces])) @ onto
    low, high = outlines.min(axis=(0, 1)), outlines.max(axis=(0, 1))
    outlines = (outlines - (low + high) / 2) * min(
        *((whole - 4) / (high - low)), whole[1] / _FEWEST_ROWS
    ) + whole / 2
    image = Image.new("RGBA", tuple(whole.tolist()), (*_PAPER, 0))
    draw, tiles = ImageDraw.Draw(image), {}
    for (at, view), outline, corner in zip(faces, outlines, outlines.min(axis=1), strict=True):
        if progress.knot is None:
            paper = _GAP if at in puzzle.gaps else _PAPER
            fill = tuple(round(band * (0.6 + 0.36 * _LIGHT[view])) for band in paper)
            draw.polygon(outline.ravel().tolist(), fill, _LINE)
            continue
        if (key := (shown(progress.knot[at], view), view)) not in tiles:
            art = ImageEnhance.Brightness(_face(key[0], high_contrast)).enhance(_LIGHT[view])
            tiles[key] = _slanted(art, outline - corner)
        image.paste(tiles[key], (round(corner[0]), round(corner[1])), tiles[key])
    return image.reduce(_OVERSAMPLE)
