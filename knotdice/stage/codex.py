"""A book on the table, and the shape of its leaves as they turn."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from knotdice.stage.props import Art, Prop
from knotdice.stage.space import Array, Point

TURN_SECONDS = 0.95
BLOCK = 0.2  # How thick a bound book's pages lie on each side,
BOARD, OVERHANG = 0.1, 0.3  # how thick its cover is, and how far that stands out from them.
_ALONG = np.linspace(0, 1, 25) ** 1.5  # From the spine to the edge. It bends most near the spine.
_CURL, _ARCH, _GUTTER_SHADE = 1.25, 0.55, 0.4
_CLEAR_OF_THE_ARCH = 0.34
_TRANSLUCENCE = 0.45


class Leaf(NamedTuple):
    """One leaf of a book: the pictures on its two sides."""

    front: Art  # On show when it lies to the right.
    back: Art


class Codex(NamedTuple):
    """A book whose spine runs from north to south. The stage turns the leaves when `turned` changes."""

    spine: Point  # Its middle, level with the pages.
    width: float  # Of one page.
    depth: float
    leaves: tuple[Leaf, ...]
    turned: int = 0  # How many leaves lie to the left.
    cover: Leaf | None = None  # It turns with the first leaf. Without one, the leaves lie on grounds.


class _Section(NamedTuple):
    """A sheet as it is seen from the south: points from the spine to its edge, and the slope at each."""

    points: Array
    slopes: Array


@lru_cache(maxsize=4)
def at_rest(codex: Codex) -> list[Prop]:
    return [*_piles(codex, codex.turned, codex.turned), *_cover(codex, codex.turned > 0)]


def turning(codex: Codex, start: int, progress: float) -> list[Prop]:
    """On the way from so many leaves turned. All those that go over go together, as one."""
    low, high = sorted((start, codex.turned))
    way = 1 if start == low else -1
    part, with_cover = progress if way > 0 else 1 - progress, bool(codex.cover) and low == 0
    angle, leaf = math.pi * part, Leaf(codex.leaves[low].front, codex.leaves[high - 1].back)
    if with_cover:
        # It keeps just behind the cover, and shows no front, so that neither passes through the other.
        section = _section(codex, math.pi * part**1.15, 0.0, part**4)
        moving = [_face(codex, section, leaf.back, -1)]
        moving += [_face(codex, section, leaf.front, 1)] if part > 0.2 else []
        return [*_piles(codex, low, high), *moving, *_cover(codex, part)]
    section = _section(codex, angle, way * _CURL * math.sin(angle))
    glow = 1 + _TRANSLUCENCE * np.sin(section.slopes) ** 2  # The lamp shines through to its shaded side.
    moving = [_face(codex, section, leaf.front, 1), _face(codex, section, leaf.back, -1, glow)]
    return [*_piles(codex, low, high, section), *moving, *_cover(codex, 1.0)]


def _piles(codex: Codex, left: int, right: int, above: _Section | None = None) -> list[Prop]:
    """The top leaf of each, with the edges of the others, and the shadow of any leaf above it."""
    tops = [(codex.leaves[left - 1].back, math.pi, -1)] if left else []
    tops += [(codex.leaves[right].front, 0.0, 1)] if right < len(codex.leaves) else []
    props = []
    for art, angle, side in tops:
        section = _section(codex, angle, 0.0)
        light = np.ones(len(_ALONG))
        if above:
            x, y = (above.points - section.points[0]).T
            reach = float(np.max(side * (x + 0.55 * y)))  # The lamp is to the west.
            lifted = min(1.0, float(y.max()) / 2 - 0.1)
            light -= 0.38 * max(lifted, 0) * np.clip((reach - _ALONG * codex.width) / 1.5 + 0.5, 0, 1)
        sunk = section._replace(points=section.points - (0, 0.003))
        props.append(_face(codex, sunk, art, side, light, BLOCK if codex.cover else 0.0))
    return props


def _cover(codex: Codex, part: float) -> list[Prop]:
    """A stiff board, whose hinge goes down from the top of the pages to the table as it opens."""
    if codex.cover is None:
        return []
    angle = math.pi * part
    board = codex._replace(width=codex.width + OVERHANG, depth=codex.depth + 2 * OVERHANG, cover=None)
    height = _CLEAR_OF_THE_ARCH * (1 - part) ** 2 - BLOCK * part**3
    inside = _section(board, angle, 0.0)
    inside = inside._replace(points=inside.points + np.array((0, height)))
    outside = inside._replace(points=inside.points + BOARD * np.array((-math.sin(angle), math.cos(angle))))
    faces = [_face(board, outside, codex.cover.front, 1, thickness=BOARD)] if part < 1 else []
    return faces + ([_face(board, inside, codex.cover.back, -1, thickness=BOARD)] if part else [])


def _section(codex: Codex, angle: float, curl: float, arch: float = 1.0) -> _Section:
    """The edge trails behind by its curl. A bound page that lies open rises out of the gutter."""
    rise = _ARCH * arch * math.cos(angle) * (np.exp(-_ALONG * 12) - 0.05) if codex.cover else 0 * _ALONG
    slopes = np.clip(angle - curl * (_ALONG - 0.3), 0, math.pi) + rise
    between = (slopes[1:] + slopes[:-1]) / 2
    steps = np.stack([np.cos(between), np.sin(between)], axis=1) * np.diff(_ALONG)[:, None] * codex.width
    return _Section(np.vstack([(0, 0), np.cumsum(steps, axis=0)]) + codex.spine[:2], slopes)


def _face(
    codex: Codex, section: _Section, art: Art, side: int, light: Array | float = 1.0, thickness: float = 0.0
) -> Prop:
    """The front of a sheet, or with `side` −1 its back. With a thickness, it has three edges too."""
    normals = side * np.stack([-np.sin(section.slopes), np.cos(section.slopes), 0 * _ALONG], axis=1)
    shade = light * (1 - (_GUTTER_SHADE if codex.cover else 0) * np.exp(-_ALONG * 20))
    across = _ALONG if side > 0 else 1 - _ALONG

    def edge(down: int) -> Array:
        z = np.full(len(_ALONG), codex.spine[2] + (down - 0.5) * codex.depth)
        return np.column_stack([section.points, z, normals, across, 0 * z + down, shade])

    north, south = edge(0), edge(1)
    strips = [(north, south)]
    if thickness:
        rim = np.vstack([south, north[::-1]])
        foot = rim.copy()
        foot[:, :3] -= rim[:, 3:6] * thickness
        if codex.cover:
            foot[:, 1] = codex.spine[1] - thickness  # A pile lies flat on its board, however its top arches.
        rim[:, 8], foot[:, 8] = 0.8, 0.45
        strips.append((rim, foot))
    triangles = [_strip(*(pair if side > 0 else pair[::-1])) for pair in strips]
    return Prop(art, np.vstack(triangles))


def _strip(first: Array, second: Array) -> Array:
    corners = (first[:-1], second[:-1], second[1:], first[:-1], second[1:], first[1:])
    return np.stack(corners, axis=1).reshape(-1, first.shape[1])
