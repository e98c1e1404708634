"""The strands of a knot as cords in space, which pass over and under each other and round a solid's edges.

Lengths are in dice. A cord is a row of rings, from which both the bench and a model make their triangles.
"""

import math
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knotdice.core.board import STEPS
from knotdice.core.faces import Glyph, Side
from knotdice.core.knot_faces import KnotOnDice
from knotdice.core.solid import Hull, OuterFace, SolidStrand, towards
from knotdice.core.strands import next_open
from knotdice.stage.curves import halves
from knotdice.stage.space import Array

_HALF_WIDTH, _HALF_THICKNESS = 0.086, 0.06
_RISE = 0.08  # Of a cord that passes over, and the dip of the one under it.
REACH_BEYOND_A_FACE = _RISE + _HALF_THICKNESS
_FILLET = 0.17  # The radius of an edge. No strand that stays on its face comes nearer to a side than this.
_CLEAR_OF_A_POINT = 0.11  # Rings that were nearer to the point of a sharp turn would cut into each other.
_SHORT = 0.24
_PINCH_DEPTH, _PINCH_REACH = 0.13, 0.45


class Fineness(NamedTuple):
    """How closely a mesh follows a cord."""

    spacing: float  # Between rings.
    sides: int


class _Fold(Enum):
    """What the surface does beyond a side of a face."""

    LEVEL = auto()
    DOWN = auto()  # Round the edge of its die.
    UP = auto()  # At the foot of a step.
    PINCHED = auto()  # Round an edge that another die touches, and has cords of its own at.


class Cord(NamedTuple):
    """One strand's surface. Each array has a row for each ring, and in that an entry for each side."""

    points: Array
    normals: Array
    outwardness: Array  # From -1, where it faces into the dice, to 1.
    is_loop: bool

    @property
    def triangles(self) -> NDArray[np.int64]:
        """Anticlockwise from outside, by the places of their corners among all the points. It is closed."""
        rings, sides = self.outwardness.shape
        here = np.arange(rings * sides).reshape(rings, sides)
        onward = np.roll(here, -1, axis=0)
        beside, across = np.roll(here, -1, axis=1), np.roll(onward, -1, axis=1)
        walls = np.stack([here, beside, across, here, across, onward], axis=-1)
        if self.is_loop:
            return walls.reshape(-1, 3)
        fan = np.array([(0, at, at + 1) for at in range(1, sides - 1)])
        return np.vstack([walls[:-1].reshape(-1, 3), fan[:, ::-1], fan + here[-1, 0]])


def cord_of(strand: SolidStrand, knot: KnotOnDice, fineness: Fineness) -> Cord:
    """The faces are where the table has them, with the lowest dice resting at height 0."""
    parts = []
    for piece in strand.pieces:
        face, glyph, over = piece.cell, knot.glyphs[piece.cell], piece.over_side
        folds = (_fold(knot.hull, face, side) for side in (over, next_open(glyph, over)))
        (x, z, level), view = face
        part = _on_its_die(glyph, over, *folds, fineness.spacing) @ (view.east, view.north, view.normal)
        part[:, 0] += (x, level + 0.5, z)
        parts.append(part if piece.clockwise else part[::-1])
    line = np.vstack([*(part[:-1] for part in parts), *([] if strand.is_loop else [parts[-1][-1:]])])
    if strand.ends:  # One that is blocked at the foot of a step stops short of the cords on the step.
        ends = (
            (strand.pieces[0].cell, strand.pieces[0].entry),
            (strand.pieces[-1].cell, strand.pieces[-1].exit),
        )
        first, last = (
            round(_SHORT / fineness.spacing) * (_fold(knot.hull, *end) is _Fold.UP) for end in ends
        )
        line = line[first : len(line) - last]
    return _tube(line[:, 0], line[:, 1], strand.is_loop, fineness.sides)


def _fold(hull: Hull | None, face: OuterFace, side: Side) -> _Fold:
    if hull is None or (far := hull.meets[face, side][0]).view == face.view:
        return _Fold.LEVEL
    if far.position != face.position:
        return _Fold.UP
    diagonal = face.position.moved(towards(face.view, side)).moved(face.view.normal)
    return _Fold.PINCHED if diagonal in hull.positions else _Fold.DOWN


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


@cache
def _on_its_die(glyph: Glyph, over_side: Side, first: _Fold, last: _Fold, spacing: float) -> Array:
    """One piece's points, each with the way that is out. Both are east, north and out from its die."""
    upper, lower = halves(glyph, over_side)
    start = _half(upper, over_side, first, 1, spacing)
    end = _half(lower, next_open(glyph, over_side), last, -1, spacing)
    return np.vstack([start, end[-2::-1]])


def _half(line: Array, side: Side, fold: _Fold, sign: int, spacing: float) -> Array:
    """From a side, where it is over or under, to the middle of the piece."""
    lengths = np.append(0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())
    is_pointed = abs(_unit(line[-1] - line[-2]) @ _unit(line[-1])) > 0.3
    smooth = lengths[-1] - _CLEAR_OF_A_POINT * is_pointed
    stops = np.linspace(0, smooth, max(2, round(smooth / spacing)) + 1)
    stops = np.append(stops, lengths[-1]) if is_pointed else stops
    flat = np.column_stack([*(np.interp(stops, lengths, axis) for axis in line.T), np.full(len(stops), 0.5)])
    onwards, out = np.array([STEPS[side][0], -STEPS[side][1], 0.0]), np.array([0.0, 0.0, 1.0])
    inside = (0.5 - flat @ onwards)[:, None]
    outs = np.tile(out, (len(stops), 1))
    if fold is not _Fold.LEVEL:
        # The last stretch goes half of the way round a fillet, where the next face's takes over.
        into = np.maximum(0, _FILLET - inside)
        angle, bend = into / _FILLET * math.pi / 4, -1 if fold is _Fold.UP else 1
        flat += onwards * (_FILLET * np.sin(angle) - into) - bend * out * _FILLET * (1 - np.cos(angle))
        outs = out * np.cos(angle) + bend * onwards * np.sin(angle)
    if fold is _Fold.PINCHED:
        share = np.cos(np.minimum(stops / _PINCH_REACH, 1) * math.pi / 2)[:, None] ** 2
        flat -= _unit(onwards + out) * _PINCH_DEPTH * share * (1 - (stops / lengths[-1]) ** 4)[:, None]
    heights = sign * _RISE * np.cos(stops / lengths[-1] * math.pi / 2)
    return np.stack([flat + outs * heights[:, None], outs], axis=1)


def _tube(line: Array, outs: Array, is_loop: bool, sides: int) -> Cord:
    """Each ring is mitred, so that the cord keeps its width round a sharp turn."""
    after = _unit(np.diff(line, axis=0, append=line[:1] if is_loop else 2 * line[-1:] - line[-2:-1]))
    before = np.vstack([after[-1:] if is_loop else after[:1], after[:-1]])
    along = _unit(before + after)
    across = _unit(np.cross(outs, along))
    up, mitre = np.cross(along, across), 1 / (along * after).sum(axis=1)
    angles = np.arange(sides) * 2 * math.pi / sides
    cos, sin = np.cos(angles)[:, None], np.sin(angles)[:, None]
    wide, thick = (across * mitre[:, None])[:, None] * cos, up[:, None] * sin
    points = line[:, None] + wide * _HALF_WIDTH + thick * _HALF_THICKNESS
    normals = _unit(across[:, None] * cos / _HALF_WIDTH + thick / _HALF_THICKNESS)
    return Cord(points, normals, np.tile(sin.T, (len(line), 1)), is_loop)
