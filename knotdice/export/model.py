"""A knot as a mesh to print or to view: the dice with the knot cut in, or the cords alone.

Only this module loads the mesh libraries. It works in dice with y up, and converts as it writes.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise, product
from typing import NamedTuple

import numpy as np
import trimesh
from manifold3d import CrossSection, Manifold, OpType
from numpy.typing import NDArray
from trimesh.exchange.gltf import export_glb
from trimesh.exchange.stl import export_stl
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from knotdice.core.board import STEPS, beside
from knotdice.core.build import Position
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph, Side
from knotdice.core.knot_faces import KnotOnDice
from knotdice.core.net import along, patches
from knotdice.export.cords import Fineness, cord_of
from knotdice.export.line_art import dyed
from knotdice.export.ribbons import UNIT, piece_path, shapes_in
from knotdice.export.sizes import check_modelable
from knotdice.export.style import DIE_MILLIMETRES, KnotStyle
from knotdice.jobs.stopping import report_progress
from knotdice.stage.colours import from_hex
from knotdice.stage.space import Array

# A groove of 0.8 by 0.6 mm is two lines of a usual nozzle wide, and three layers deep.
_GROOVE_WIDTH, _GROOVE_DEPTH = 0.04, 0.03
_OVERSHOOT = 0.013  # Past a fold, so that the grooves of two faces overlap and do not merely touch.
_BRIDGE = 0.11  # The thickness of the bar that joins dice which touch only along an edge.
_TOLERANCE = 2e-4
_CORDS = Fineness(0.05, 12)
_DICE_GREEN, _SILVER = "#12603a", "#dfe3e0"
_Y_UP_TO_Z_UP = np.array([(1, 0, 0), (0, 0, 1), (0, -1, 0)])


class _MeshBody(NamedTuple):
    """One closed surface. Its colours are linear, as glTF has them."""

    points: Array
    triangles: NDArray[np.int64]
    colour: Array
    normals: Array | None = None  # With none, it is faceted.
    point_colours: Array | None = None


def model_bytes(knot: KnotOnDice, kind: str, is_cords: bool, colours: tuple[str, ...] = ()) -> bytes:
    """As an `STL`, in millimetres with z up, or as a `GLB`, in metres with y up. It rests on 0."""
    places = knot.hull.positions if knot.hull else {face.position for face in knot.glyphs}
    check_modelable(len(places))
    bodies = _cords(knot, colours) if is_cords else {"dice": _carved(knot, places)}
    points = np.vstack([body.points for body in bodies.values()])
    low, high = points.min(axis=0), points.max(axis=0)
    origin = np.array([(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2])
    if kind == "GLB":
        scene = trimesh.Scene()
        for name, body in bodies.items():
            scene.add_geometry(_for_viewing(body, origin), name, name)
        return bytes(export_glb(scene, include_normals=is_cords))
    starts = accumulate((len(body.points) for body in bodies.values()), initial=0)
    triangles = np.vstack(
        [body.triangles + start for body, start in zip(bodies.values(), starts, strict=False)]
    )
    return export_stl(
        trimesh.Trimesh((points - origin) * DIE_MILLIMETRES @ _Y_UP_TO_Z_UP, triangles, process=False)
    )


def _for_viewing(body: _MeshBody, origin: Array) -> trimesh.Trimesh:
    paint = TextureVisuals(
        material=PBRMaterial(baseColorFactor=body.colour, metallicFactor=0.0, roughnessFactor=0.4)
    )
    if body.point_colours is not None:
        paint.vertex_attributes["color"] = (body.point_colours * 255).round().astype(np.uint8)
    metres = (body.points - origin) * DIE_MILLIMETRES / 1000
    return trimesh.Trimesh(metres, body.triangles, vertex_normals=body.normals, visual=paint, process=False)


def _linear(colour: str) -> Array:
    return np.append(np.array(from_hex(colour)[:3]) ** 2.2, 1.0)


def _cords(knot: KnotOnDice, colours: tuple[str, ...]) -> dict[str, _MeshBody]:
    by_pieces = {strand.pieces: strand for strand in knot.strands}
    bodies: dict[str, _MeshBody] = {}
    for name, fill, pieces in dyed(knot.strands, KnotStyle(colours)):
        report_progress(len(bodies) / len(by_pieces))
        cord = cord_of(by_pieces[tuple(pieces)], knot, _CORDS)
        points, normals = cord.points.reshape(-1, 3), cord.normals.reshape(-1, 3)
        bodies[name] = _MeshBody(points, cord.triangles, _linear(fill), normals)
    return bodies


def _carved(knot: KnotOnDice, places: Collection[Position]) -> _MeshBody:
    """The floor of a groove is silver, as on a real die."""
    cubes = [Manifold.cube((1, 1, 1)).translate((x - 0.5, level, z - 0.5)) for x, z, level in sorted(places)]
    block = Manifold.batch_boolean([*cubes, *_bridges(places)], OpType.Add)
    mesh = Manifold.batch_boolean([block, *_grooves(knot)], OpType.Subtract).to_mesh64()
    points = np.array(mesh.vert_properties)[:, :3]
    from_a_face = np.abs(np.add(points, (0, 0.5, 0)) % 1 - 0.5)
    is_floor = (np.abs(from_a_face - _GROOVE_DEPTH) < 1e-7).any(axis=1)
    colours = np.where(is_floor[:, None], _linear(_SILVER), _linear(_DICE_GREEN))
    return _MeshBody(points, np.array(mesh.tri_verts, np.int64), np.ones(4), None, colours)


def _bridges(places: Collection[Position]) -> Iterator[Manifold]:
    """Where dice touch only along an edge or at a corner, which no printer could make."""
    centres = [(2 * x, 2 * level + 1, 2 * z) for x, z, level in sorted(places)]  # Doubled.
    meeting: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
    for centre, step in product(centres, product((-1, 0, 1), repeat=3)):
        if step.count(0) <= 1:
            meeting.setdefault(tuple(map(sum, zip(centre, step, strict=True))), []).append(step)
    for point, steps in meeting.items():
        # Either the dice there are just two and opposite, or at a corner the gaps are.
        if len(steps) in (2, 6) and not any(map(sum, zip(*steps, strict=True))):
            size = [_BRIDGE if step else 1.0 for step in steps[0]]
            yield Manifold.cube(size, center=True).translate([each / 2 for each in point])


def _grooves(knot: KnotOnDice) -> Iterator[Manifold]:
    """Those of each flat patch are joined up in two dimensions first, which is far quicker."""
    done = 0
    for patch in patches(knot.glyphs):
        report_progress(0.7 * (done := done + len(patch)) / len(knot.glyphs))
        tiles = [
            _tile(
                knot.glyphs[face], tuple(side for side in SIDES if beside((x, y), side) not in patch)
            ).translate((x, -y))
            for (x, y), face in patch.items()
        ]
        lines = CrossSection.batch_boolean(tiles, OpType.Add).simplify(_TOLERANCE)
        at, view = next(iter(patch.values()))
        floor = np.add(np.multiply(view.normal, along(at, view.normal) + 0.5 - _GROOVE_DEPTH), (0, 0.5, 0))
        placing = np.column_stack([view.east, view.north, view.normal, floor])
        yield lines.extrude(_GROOVE_DEPTH + _OVERSHOOT / 2).transform(placing)


@cache
def _tile(glyph: Glyph, rim: Sequence[Side]) -> CrossSection:
    """One face's grooves, with a little more beyond these sides."""
    beyond = [(0.0, 0.0), *((STEPS[side][0] * _OVERSHOOT, -STEPS[side][1] * _OVERSHOOT) for side in rim)]
    low, high = np.min(beyond, axis=0) - 0.5, np.max(beyond, axis=0) + 0.5
    return _lines(glyph) ^ CrossSection.square(tuple(high - low)).translate(tuple(low))


@cache
def _lines(glyph: Glyph) -> CrossSection:
    """The outlines of a face's ribbons, carried on past its sides."""
    pen, strokes = CrossSection.circle(_GROOVE_WIDTH / 2, 8), []
    for side in sorted(OPEN_SIDES[glyph]):
        (shape,) = shapes_in(piece_path(glyph, side))
        points = (shape.points(5) / UNIT - 0.5) * (1, -1)
        ends = [points[end] + (points[end] - points[inner]) * 3 for end, inner in ((0, 1), (-1, -2))]
        strokes += [
            CrossSection.batch_hull([pen.translate(tuple(one)), pen.translate(tuple(other))])
            for one, other in pairwise([ends[0], *points, ends[1]])
        ]
    return CrossSection.batch_boolean(strokes, OpType.Add).simplify(10 * _TOLERANCE)
