"""The stage and the camera together: what a scene with dice on it is handed."""

import math
from dataclasses import dataclass, field

from knotdice.stage.camera import Camera
from knotdice.stage.space import Ray, yawed
from knotdice.stage.stage import Stage


@dataclass(frozen=True)
class World:
    """A stage, and the camera that looks at it."""

    stage: Stage = field(default_factory=Stage)
    camera: Camera = field(default_factory=Camera)

    def die_under(self, ray: Ray) -> int | None:
        hit = self.stage.pick(ray)
        return hit.die.number if hit else None

    def as_seen(self, cell: tuple[float, float]) -> tuple[float, float]:
        """A flat cell's place on a grid that is turned to the nearest quarter of the camera's view."""
        x, _, z = yawed((cell[0], 0, cell[1]), -round(self.camera.yaw / (math.pi / 2)) * math.pi / 2)
        return (round(x, 2), round(z, 2))
