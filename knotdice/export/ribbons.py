"""The outline of a strand as SVG path data, cut off wherever it passes under another.

So the weave is in the shapes themselves, and does not depend on what is painted over what. A face is `UNIT`
wide, and all but the first point of a shape are relative, so that each piece's text is worked out once.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from knotdice.core.board import STEPS, Cell, beside
from knotdice.core.faces import Glyph, Side
from knotdice.core.strands import Piece, next_open
from knotdice.stage.curves import HALF_WIDTH, halves
from knotdice.stage.space import Array

UNIT = 1000
_PLACES = 1  # Of decimals.
_CURVES_A_HALF = 2
_NUMBER = re.compile(r"-?[\d.]+")
_FAR = 0.4  # How far an edge is carried on, to be sure of meeting what cuts it.


class _RibbonEdges(NamedTuple):
    """One piece's outline: out along its left edge from where it is over, across its cut end, and back."""

    start: tuple[float, float]  # From the face's top left.
    path: str


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _headings(line: Array) -> Array:
    steps = np.linalg.norm(np.diff(line, axis=0), axis=1)
    return _unit(np.gradient(line, np.append(0, steps.cumsum()), axis=0, edge_order=2))


def _edge(half: Array, offset: float) -> Array:
    """To the left of a half that runs in from the side of its face, as far as the line of its symmetry."""
    headings = _headings(half)
    edge = half + headings[:, ::-1] * (-1, 1) * offset
    edge = np.vstack([edge, edge[-1] + headings[-1] * _FAR])
    axis = _unit(half[-1])
    beyond = edge @ (axis[::-1] * (-1, 1))
    return _up_to(edge, beyond * np.sign(beyond[len(half) // 2]), len(half) // 2)


def _up_to(line: Array, margins: Array, first: int = 0) -> Array:
    """As far as where the margin runs out."""
    past = first + int(np.argmax(margins[first:] <= 0))
    part = margins[past - 1] / (margins[past - 1] - margins[past])
    end = line[past - 1] + (line[past] - line[past - 1]) * part
    return np.vstack([line[: past - (part < 0.05)], end])


def _distances(points: Array, line: Array) -> Array:
    steps, offsets = np.diff(line, axis=0), points[:, None] - line[:-1]
    along = np.clip((offsets * steps).sum(-1) / (steps**2).sum(-1), 0, 1)
    return np.asarray(np.linalg.norm(offsets - along[..., None] * steps, axis=-1).min(axis=1))


def _cut(edge: Array, over: Array, half_width: float) -> Array:
    """An edge that runs outwards, as far as the strand that crosses it."""
    over = np.vstack([over[0] + _unit(over[0] - over[1]) * _FAR, over[: len(over) // 2]])
    edge = np.vstack([edge, edge[-1] + _unit(edge[-1] - edge[-2]) * _FAR / 8])
    return _up_to(edge, _distances(edge, over) - half_width, len(edge) // 2)


def _flush(edge: Array, side: Side) -> Array:
    """An edge that runs in from a side of its face, lengthened or shortened to start on that side."""
    out = np.vstack([edge[::-1], edge[0] + _unit(edge[0] - edge[1]) * _FAR])
    return _up_to(out, 0.5 - out @ np.multiply(STEPS[side], (1, -1)), len(out) // 2)[::-1]


def _curves(line: Array) -> list[Array]:
    """Bézier curves that follow a line, each as its two controls and its end."""
    headings, lengths = _headings(line), np.append(0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())
    stops = np.searchsorted(lengths, np.linspace(0, lengths[-1] - 1e-9, _CURVES_A_HALF + 1))
    curves = []
    for first, last in pairwise(stops):
        reach = (lengths[last] - lengths[first]) / 3
        curves.append(
            np.array([line[first] + headings[first] * reach, line[last] - headings[last] * reach, line[last]])
        )
    return curves


def _on_the_page(points: Array) -> Array:
    return np.asarray(((points * (1, -1) + 0.5) * UNIT).round(_PLACES))


@cache
def _outline(glyph: Glyph, over_side: Side, half_width: float, is_flush: bool = False) -> _RibbonEdges:
    upper, lower = halves(glyph, over_side)
    crossing = halves(glyph, next_open(glyph, over_side))[0]
    left, right = (
        (_edge(upper, offset), _cut(_edge(lower, -offset)[::-1], crossing, half_width))
        for offset in (half_width, -half_width)
    )
    if is_flush:
        left, right = ((_flush(over, over_side), under) for over, under in (left, right))
    at = start = _on_the_page(left[0][0])
    words = []
    for shape in (
        *_curves(left[0]),
        *_curves(left[1]),
        right[1][-1:],
        *_curves(right[1][::-1]),
        *_curves(right[0][::-1]),
    ):
        points = _on_the_page(shape)
        numbers = " ".join(f"{each + 0:g}" for each in (points - at).round(_PLACES).ravel())
        words.append(("c" if len(points) > 1 else "l") + numbers.replace(" -", "-"))
        at = points[-1]
    return _RibbonEdges((float(start[0]), float(start[1])), "".join(words))


def _moved_to(cell: Cell, outline: _RibbonEdges) -> str:
    x, y = (round(at * UNIT + own, _PLACES) for at, own in zip(cell, outline.start, strict=True))
    return f"M{x:.10g} {y:.10g}"


def piece_path(glyph: Glyph, over_side: Side) -> str:
    """One piece alone, on a face at the origin. It is left open where it runs on to the next face."""
    outline = _outline(glyph, over_side, HALF_WIDTH)
    return _moved_to((0, 0), outline) + outline.path


def strand_path(
    pieces: Sequence[tuple[Piece, Glyph]], half_width: float = HALF_WIDTH, is_flush: bool = False
) -> str:
    """A closed shape from each place where the strand comes out, over a crossing, to where it goes under.

    If it is flush, an end is cut along the side of its face, and not square.
    """
    glyphs = {(piece.cell, piece.over_side): glyph for piece, glyph in pieces}
    shapes = []
    while glyphs:
        (cell, side), glyph = glyphs.popitem()
        other = glyphs.pop((beside(cell, side), side.opposite), None)
        outline = _outline(glyph, side, half_width, is_flush and not other)
        shapes.append(
            _moved_to(cell, outline)
            + outline.path
            + (_outline(other, side.opposite, half_width).path if other else "")
            + "z"
        )
    return "".join(shapes)


class PathShape(NamedTuple):
    """One shape of a path: where it starts, and then each curve's two controls and its end."""

    start: tuple[float, float]
    curves: Array  # From the start.
    is_closed: bool

    def points(self, steps: int) -> Array:
        """Along it, so many to a curve."""
        starts = np.vstack([np.zeros((1, 2)), self.curves[:-1, 2]])[:, None]
        t = np.linspace(0, 1, steps + 1)[1:, None]
        weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
        along = weights @ np.concatenate([starts, self.curves], axis=1)
        return np.asarray(np.vstack([np.zeros((1, 2)), along.reshape(-1, 2)]) + self.start)


def shapes_in(path: str) -> Iterator[PathShape]:
    """Path data from this module, for whatever cannot read it as text."""
    for x, y, rest in re.findall(r"M(\S+) ([^cl]+)([^M]*)", path):
        yield PathShape((float(x), float(y)), _curves_in(rest), rest.endswith("z"))


@cache
def _curves_in(relative: str) -> Array:
    at, curves = np.zeros(2), []
    for numbers in re.findall(r"[cl]([^clz]*)", relative):
        points = np.array(_NUMBER.findall(numbers), float).reshape(-1, 2)
        curves.append(at + (points if len(points) > 1 else points * [[1 / 3], [2 / 3], [1]]))
        at = curves[-1][-1]
    return np.array(curves)
