"""The stonework that makes the walls one building: piers, gables, windows, the door, and the name over it.

It has no roof, so that the inside can be seen from above.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from knotdice.core.board import Extent
from knotdice.core.messages import Text
from knotdice.games.abbey.materials import ASHLAR_SPAN, Ashlar, Glass, NameTablet, Slate
from knotdice.games.abbey.plan import DOOR_WIDTH, AbbeyPlan, Bay, WallFace
from knotdice.stage.props import Art, Prop
from knotdice.stage.space import Array, Point

_WALL = 0.8  # From the middle of a bay to its stone face. The dice stand out a little from that.
_PIER, _PIER_ABOVE_EAVES = 0.95, 0.45
_PARAPET, _LOWEST_EAVES, _HIGHEST_EAVES = 0.9, 3.5, 6.5
_PINNACLE, _SPIRE = 1.1, 3.0
_DOOR_SPRING, _TABLET = 2.0, (6.2, 1.55)
_FRONT_EAVES = 5.6
_GLOW = 1.35  # Glass and gilding stay bright on the shaded side.
_FOOT_SHADE, _FOOT = 0.72, 2.5  # Stone is darker near the ground, up to this height.
_CORNER_SHADE, _CORNER = 0.55, 1.7  # And beside a pier, for this far.


def _eaves(plan: AbbeyPlan) -> dict[Bay, float]:
    """A bay stands a little above its walls, unless they are very tall. An empty one is low."""
    heights = dict.fromkeys(plan.bays, _PARAPET)
    for mural in plan.murals:
        needed = min(max(Extent.of(mural.wall.board).height + 0.5, _LOWEST_EAVES), _HIGHEST_EAVES)
        heights[mural.face.bay] = max(heights[mural.face.bay], needed)
    return heights | {plan.bays[0]: _FRONT_EAVES}


class _MeshBuilder:
    """The stonework's triangles so far, by the picture that is on them."""

    def __init__(self) -> None:
        self.vertices: dict[Art, list[Array]] = defaultdict(list)

    def facet(
        self,
        art: Art,
        corners: Sequence[Point],
        places: Sequence[tuple[float, float]] = (),
        light: ArrayLike = 1,
    ) -> None:
        """A flat, convex shape, anticlockwise. With no places in the picture, its courses run level."""
        points = np.array(corners)
        normal = np.cross(points[1] - points[0], points[2] - points[0])
        normal /= np.linalg.norm(normal)
        level = np.array([normal[2], 0, -normal[0]]) if abs(normal[1]) < 0.999 else np.array([1.0, 0, 0])
        level /= np.linalg.norm(level)
        spots = (
            np.array(places)
            if places
            else points @ np.array([level, np.cross(level, normal)]).T / ASHLAR_SPAN
        )
        shade = (
            np.interp(points[:, 1], (0, _FOOT), (_FOOT_SHADE, 1.0))
            if not places
            else np.full(len(points), _GLOW)
        )
        rows = np.column_stack([points, np.tile(normal, (len(points), 1)), spots, shade * np.asarray(light)])
        self.vertices[art] += [rows[[0, at, at + 1]] for at in range(1, len(points) - 1)]

    def slab(self, face: WallFace, outline: Sequence[tuple[float, float]], half: float = _WALL) -> None:
        """A convex outline, anticlockwise as the face shows it, through the thickness of the bay."""
        front, back = ([face.at(*corner, out) for corner in outline] for out in (half, -half))
        self.facet(Ashlar(), front)
        self.facet(Ashlar(), back[::-1])
        for one, other in pairwise([*range(len(outline)), 0]):
            if outline[one][1] or outline[other][1]:
                self.facet(Ashlar(), [front[other], front[one], back[one], back[other]])

    def wall(self, bay: Bay, height: float) -> None:
        """Piers hide its ends. Inside, it darkens towards them."""
        outside, inside, half = WallFace(bay, False), WallFace(bay, True), bay.length / 2
        self.facet(Ashlar(), [outside.at(*corner, _WALL) for corner in _oblong(-half, half, height)])
        top = ((-half, _WALL), (half, _WALL), (half, -_WALL), (-half, -_WALL))
        self.facet(Ashlar(), [outside.at(across, height, out) for across, out in top])
        lit = half - _PIER - _CORNER
        stops = ((-half, _CORNER_SHADE), (-lit, 1.0), (lit, 1.0), (half, _CORNER_SHADE))
        for (left, first), (right, last) in pairwise(stops):
            corners = [inside.at(*corner, _WALL) for corner in _oblong(left, right, height)]
            self.facet(Ashlar(), corners, light=(first, last, last, first))

    def pier(self, x: float, z: float, height: float, spire: float) -> None:
        ring = [
            (x + across * _PIER, z + down * _PIER) for across, down in ((-1, 1), (1, 1), (1, -1), (-1, -1))
        ]
        for (x0, z0), (x1, z1) in pairwise([*ring, ring[0]]):
            self.facet(Ashlar(), [(x0, 0, z0), (x1, 0, z1), (x1, height, z1), (x0, height, z0)])
            self.facet(Slate(), [(x0, height, z0), (x1, height, z1), (x, height + spire, z)])

    def window(self, face: WallFace, across: float, sill: float, width: float, height: float) -> None:
        outline = [(-width / 2, 0.0), (width / 2, 0.0), *_arch(width, height - width * 0.87)]
        corners = [face.at(across + x, sill + y, _WALL + 0.02) for x, y in outline]
        self.facet(Glass(), corners, [(0.5 + x / width, 1 - y / height) for x, y in outline])

    def gable(self, bay: Bay, foot: float) -> None:
        """With a window in it, on both sides."""
        half = bay.length / 2 - _PIER
        rise = half * 0.7
        self.slab(WallFace(bay, False), [(-half, foot), (half, foot), (0, foot + rise)])
        for is_inside in (False, True):
            self.window(WallFace(bay, is_inside), 0, foot + 0.15, rise * 0.36, rise * 0.68)

    def front(self, bay: Bay, height: float, title: Text) -> None:
        face, half, door = WallFace(bay, False), bay.length / 2, DOOR_WIDTH / 2
        self.slab(face, _oblong(-half, -door, height))
        self.slab(face, _oblong(door, half, height))
        for right, left in pairwise(_arch(DOOR_WIDTH, _DOOR_SPRING, 0.6)):
            self.slab(face, [left, right, (right[0], height), (left[0], height)])
        width, tall = _TABLET
        outline = [(x, y + height - tall - 0.15) for x, y in _oblong(-width / 2, width / 2, tall)]
        corners = [face.at(*corner, _WALL + 0.03) for corner in outline]
        self.facet(NameTablet(title, width / tall), corners, [(0, 1), (1, 1), (1, 0), (0, 0)])
        for side in (face, WallFace(bay, True)):
            for way in (-1, 1):
                self.window(side, way * (half - _PIER + door) / 2, 1.0, 0.95, 2.4)


def _oblong(left: float, right: float, height: float) -> list[tuple[float, float]]:
    return [(left, 0.0), (right, 0.0), (right, height), (left, height)]


def _arch(width: float, spring: float, steepness: float = 0.87) -> list[tuple[float, float]]:
    """A pointed one, from its right foot over to its left."""
    turns = np.linspace(0, math.pi / 3, 5).tolist()
    right = [
        (width * (math.cos(turn) - 0.5), spring + width * math.sin(turn) * steepness / 0.866)
        for turn in turns
    ]
    return [*right, *((-x, y) for x, y in right[-2::-1])]


def masonry(plan: AbbeyPlan, title: Text) -> list[Prop]:
    mesh, eaves, (front, *bays) = _MeshBuilder(), _eaves(plan), plan.bays
    mesh.front(front, eaves[front], title)
    mesh.gable(front, eaves[front])
    west, north, east, _ = plan.bounds
    has_transepts = east > front.end[0]
    for bay in bays:
        mesh.wall(bay, eaves[bay])
        if bay.middle[2] == north or (has_transepts and bay.middle[0] in (west, east)):
            mesh.gable(bay, eaves[bay])
    for before, after in pairwise([*plan.bays, front]):
        spire = _SPIRE if front in (before, after) else _PINNACLE
        mesh.pier(*after.start, max(eaves[before], eaves[after]) + _PIER_ABOVE_EAVES, spire)
    for face in (face for face in plan.blanks if eaves[face.bay] > _PARAPET):
        lights = 3 if face.bay.length >= 9 else 2
        for light in range(lights):
            mesh.window(face, (light - (lights - 1) / 2) * 1.6, 0.9, 1.0, min(eaves[face.bay] - 1.3, 3.2))
    return [Prop(art, np.vstack(vertices)) for art, vertices in mesh.vertices.items()]
