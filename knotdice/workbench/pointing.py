"""What the pointer is on: a face, on the build or on its net, or a place on the table."""

import math
from typing import NamedTuple

import numpy as np

from knotdice.core.board import Cell
from knotdice.core.build import Position
from knotdice.core.cube import View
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

    def point_on(self, through: Position, view: View, out: float) -> tuple[float, float, float] | None:
        """On a plane that faces this way, so far out from a die's middle. Its axes are a position's."""
        anchor = np.add(Stand().centre(through), np.multiply(view.normal, out))
        met = None if self.is_on_sheet else self.ray.meets_plane(anchor, view.normal)
        if met is None or math.dist(met, self.ray.origin) > self.reach:
            return None
        x, y, z = (met - np.multiply(view.normal, out)).tolist()
        return (x, z, y - 0.5)

    def place_on(self, through: Position, view: View, out: float) -> Position | None:
        point = self.point_on(through, view, out)
        return point and Position(*map(round, point))

    def column(self, level: int = 0, is_raised: bool = False) -> Cell | None:
        spot = self.spot(level, is_raised)
        return spot and (round(spot[0]), round(spot[1]))
