"""The triangles of the die, the token and the grounds."""

import numpy as np

from knotdice.core.cube import NET
from knotdice.stage.layout import TOKEN_HEIGHT, TOKEN_RADIUS
from knotdice.stage.space import BEVEL, Array

_HAIRLINE = 0.994  # Dice are a touch smaller than their cells, so that neighbours do not fight for depth.


def _grid_triangles(rows: int, columns: int) -> Array:
    index = np.arange(rows * columns).reshape(rows, columns)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return np.stack([a, b, c, a, c, d], axis=-1).ravel()


def die_mesh(bevel: float = BEVEL) -> tuple[Array, Array]:
    """A bevelled cube. A vertex has a position, a normal, its face's east and north, and u, v and layer."""
    flat = 0.5 - bevel
    steps = np.unique([-0.5, -flat, flat, 0.5])
    u, v = (each.reshape(-1, 1) for each in np.meshgrid(steps, steps))
    faces, triangles = [], []
    for layer, view in enumerate(NET.values()):
        east, north = np.array(view.east), np.array(view.north)
        on_cube = np.array(view.normal) / 2 + u * east + v * north
        core = np.clip(on_cube, -flat, flat)
        ones = np.ones_like(u)
        outwards = on_cube - core if bevel else ones * view.normal
        normals = outwards / np.linalg.norm(outwards, axis=1, keepdims=True)
        columns = [(core + normals * bevel) * _HAIRLINE, normals, ones * east, ones * north]
        faces.append(np.hstack([*columns, 0.5 + u, 0.5 - v, ones * layer]))
        triangles.append(_grid_triangles(len(steps), len(steps)) + layer * len(u))
    return np.vstack(faces).astype("f4"), np.concatenate(triangles).astype("u4")


def token_mesh() -> tuple[Array, Array]:
    """A turned disc with rounded rims, round its centre. Each vertex has a position and a normal."""
    rim, half = 0.06, TOKEN_HEIGHT / 2
    slopes = np.radians([-90, -90, -45, 0, 0, 45, 90, 90])[:, None]
    radii = TOKEN_RADIUS - rim + rim * np.cos(slopes)
    radii[[0, -1]] = 0
    heights = np.repeat([[rim - half], [half - rim]], 4, axis=0) + rim * np.sin(slopes)
    around = np.linspace(0, 2 * np.pi, 29)[None]
    sin, cos, ones = np.sin(around), np.cos(around), np.ones_like(around)
    columns = [radii * sin, heights * ones, radii * cos]
    columns += [np.cos(slopes) * sin, np.sin(slopes) * ones, np.cos(slopes) * cos]
    vertices = np.stack(columns, axis=-1)
    return vertices.reshape(-1, 6).astype("f4"), _grid_triangles(*vertices.shape[:2]).astype("u4")


_SIDES = ((1, 0), (0, -1), (-1, 0), (0, 1))


def ground_mesh() -> tuple[Array, Array]:
    """A field, and a border whose section is swept along each side. `ground.vert` gives them their sizes."""
    arc = np.radians([0, 30, 60, 90])
    section = [(0, 0, -1.0, 0.0, 0), *((0, 1, -np.cos(turn), np.sin(turn), 1) for turn in arc)]
    section += [*((1, 1, np.sin(turn), np.cos(turn), 1) for turn in arc), (1, 0, 1.0, 0.0, 0)]
    parts, triangles = [], []
    for number, (x, z) in enumerate(_SIDES):
        ends = ((x + z, z - x), (x - z, z + x))
        parts += [(*end, x, z, *point) for point in section for end in ends]
        triangles.append(_grid_triangles(len(section), 2) + number * len(section) * 2)
    triangles.append(_grid_triangles(2, 2) + len(parts))
    parts += [(x, z, 0, 0, 0, 0, 0.0, 1.0, 0) for x in (-1, 1) for z in (-1, 1)]
    return np.array(parts, "f4"), np.concatenate(triangles).astype("u4")


def skirt_mesh() -> tuple[Array, Array]:
    """A ring with round corners. A vertex has its corner, the way out from it, and how far out it is."""
    turns = [(quarter + part) * np.pi / 2 for quarter in range(4) for part in (0, 1 / 3, 2 / 3, 1)]
    corners = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], 4, axis=0)
    ring = [(*corner, np.cos(turn), np.sin(turn)) for corner, turn in zip(corners, turns, strict=True)]
    vertices = [(*each, out) for each in (*ring, ring[0]) for out in (0, 1)]
    return np.array(vertices, "f4"), _grid_triangles(len(ring) + 1, 2).astype("u4")
