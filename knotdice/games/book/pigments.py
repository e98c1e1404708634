"""Knots as a scribe would paint them, flat and in colours, from the same art as the dice."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageDraw

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.cube import NET
from knotdice.core.faces import FACE_OF, SIDES, Glyph, Side, turned
from knotdice.core.strands import loops
from knotdice.render.gl import open_texture
from knotdice.stage.colours import as_bytes, coloured_loops
from knotdice.stage.space import Array

Rgb: TypeAlias = tuple[int, int, int]
INK: Rgb = (44, 26, 14)
GOLD: Rgb = (236, 184, 62)
RED: Rgb = (158, 36, 22)
STRANDS: tuple[Rgb, ...] = (GOLD, (226, 84, 52), (238, 226, 196))  # For borders and ornaments.
GROUNDS: tuple[Rgb, ...] = ((24, 42, 102), (14, 66, 48), (88, 22, 46))


@cache
def _faces() -> list[list[Image.Image]]:
    """For each face: its outline, its shading, and the piece that starts at each of its sides."""
    bands = [*open_texture("faces.png").split()[:2], *open_texture("pieces.png").split()]
    side = bands[0].width
    return [[band.crop((0, at * side, side, (at + 1) * side)) for band in bands] for at in range(len(NET))]


@lru_cache(maxsize=32)
def _face(layer: int, pixels: int) -> Array:
    small = [band.resize((pixels, pixels), Image.Resampling.BILINEAR) for band in _faces()[layer]]
    return np.stack([np.asarray(band, "f4") / 255 for band in small], axis=-1)


@lru_cache(maxsize=256)
def _tile(glyph: Glyph, colours: tuple[Rgb, ...], pixels: int) -> Image.Image:
    """`colours` are those of the pieces that start at each side."""
    layer, home = next(each for each in enumerate(NET) if FACE_OF[each[1]] is FACE_OF[glyph])
    quarters = next(turn for turn in range(4) if turned(home, turn) == glyph)
    art = np.rot90(_face(layer, pixels), -quarters)
    outline, tone, pieces = np.clip(art[..., :1] * 1.5 - 0.2, 0, 1), art[..., 1:2], art[..., 2:]
    cover = pieces.sum(axis=-1, keepdims=True)
    paint = pieces @ np.roll(np.array(colours, "f4"), -quarters, axis=0) / np.maximum(cover, 1e-3)
    paint = paint * np.minimum(0.5 + 0.6 * tone, 1) * (1 - outline) + np.array(INK, "f4") * outline
    alpha = np.maximum(np.clip(cover * 2 - 0.5, 0, 1), outline) * 255
    return Image.fromarray(np.dstack([paint, alpha]).astype(np.uint8))


def paint_strands(
    image: Image.Image, board: Board, origin: tuple[int, int], pixels: int, colours: Sequence[Rgb] = ()
) -> None:
    """Each loop in its usual colour, or else in these by turns. `origin` is the top left of the cell 0, 0."""
    painted: dict[tuple[Cell, Side], Rgb] = {
        (piece.cell, piece.over_side): colours[number % len(colours)] if colours else as_bytes(usual)
        for number, (loop, usual) in enumerate(coloured_loops(loops(board)))
        for piece in loop.pieces
    }
    for (x, y), glyph in board.items():
        tile = _tile(glyph, tuple(painted.get(((x, y), side), INK) for side in SIDES), pixels)
        image.paste(tile, (origin[0] + x * pixels, origin[1] + y * pixels), tile)


def paint_panel(
    image: Image.Image,
    board: Board,
    origin: tuple[int, int],
    pixels: int,
    ground: Rgb,
    colours: Sequence[Rgb] = (),
) -> None:
    """The knots on a dark panel of their own shape, edged with gold and ringed with red dots."""
    pen, unit = ImageDraw.Draw(image), pixels / 100

    def cells(margin: float) -> list[tuple[float, float, float, float]]:
        corners = [(origin[0] + x * pixels, origin[1] + y * pixels) for x, y in board]
        return [(x - margin, y - margin, x + pixels + margin, y + pixels + margin) for x, y in corners]

    dots, spacing, radius = 7, pixels / 7, max(1.3, 2.3 * unit)
    for x, y in board:
        for across in range(-1, dots + 2):
            for down in range(-1, dots + 2):
                at_x, at_y = (
                    origin[0] + x * pixels + across * spacing,
                    origin[1] + y * pixels + down * spacing,
                )
                if {across, down} & {-1, dots + 1}:  # Those that fall on a neighbour are painted over.
                    pen.ellipse((at_x - radius, at_y - radius, at_x + radius, at_y + radius), RED)
    for margin, colour in ((9, INK), (7.5, GOLD), (3, INK), (1.5, ground)):
        for box in cells(margin * unit):
            pen.rectangle(box, colour)
    paint_strands(image, board, origin, pixels, colours)


def fitted(board: Board, box: tuple[int, int, int, int], largest: int) -> tuple[tuple[int, int], int]:
    """The origin and the size of a cell that put the board in the middle of a box."""
    extent, (left, top, right, bottom) = Extent.of(board), box
    pixels = min(largest, (right - left) // extent.width, (bottom - top) // extent.height)
    x, y = (left + right - extent.width * pixels) // 2, (top + bottom - extent.height * pixels) // 2
    return (x - extent.left * pixels, y - extent.top * pixels), pixels
