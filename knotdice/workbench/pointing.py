"""What the pointer is on: a face, on the build or on its net, or a place on the table."""

import math
from typing import NamedTuple

import numpy as np

from knotdice.core.board import Cell
from knotdice.core.build import Position
from knotdice.core.net import along, cell_seen, position_seen
from knotdice.core.solid import OuterFace
from knotdice.stage.space import Ray
from knotdice.table.solids import Aim, Stand

_MOST_SLIP = 0.28  # Of a cell.


class PointerHit(NamedTuple):
    """The pointer's ray, and the face that it meets."""

    ray: Ray
    at: tuple[float, float]  # In the window.
    aim: Aim | None
    is_on_sheet: bool
    reach: float  # How far off the table can be touched.

    def spot(self, level: int = 0, is_raised: bool = False) -> tuple[float, float] | None:
        """On the floor of a level. Raised, it is part of the way up a die, so that either its foot or its top
        may be aimed at.
        """
        east, down, south = self.ray.direction.tolist()
        rise = min(0.5, _MOST_SLIP * abs(down) / max(math.hypot(east, south), 1e-6)) if is_raised else 0.0
        met = None if self.is_on_sheet else self.ray.meets_plane((0, level + rise, 0))
        if met is None or math.dist(met, self.ray.origin) > self.reach:
            return None
        return (float(met[0]), float(met[2]))

    def spot_on(self, face: OuterFace) -> tuple[float, float] | None:
        """In the plane of a face, as its view sees it. The middle of a cell is at whole numbers."""
        (at, view), centre = face, np.array(Stand().centre(face.position))
        met = (
            None
            if self.is_on_sheet
            else self.ray.meets_plane(centre + np.divide(view.normal, 2), view.normal)
        )
        if met is None or math.dist(met, self.ray.origin) > self.reach:
            return None
        x, y = cell_seen(at, view)
        return (x + float((met - centre) @ view.east), y - float((met - centre) @ view.north))

    def place_on(self, face: OuterFace) -> Position | None:
        """The place whose like face, in the same plane, is pointed at."""
        spot, (at, view) = self.spot_on(face), face
        return spot and position_seen((round(spot[0]), round(spot[1])), view, along(at, view.normal))

    def column(self, level: int = 0, is_raised: bool = False) -> Cell | None:
        spot = self.spot(level, is_raised)
        return spot and (round(spot[0]), round(spot[1]))
