"""Walking about the finished abbey at eye level, by keys or by clicks on the floor."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from knotdice.core.board import Extent
from knotdice.core.messages import msg, msg_in
from knotdice.games.abbey.building import PAVING_WIDTH
from knotdice.games.abbey.plan import AbbeyPlan, FloorPoint, Mural
from knotdice.stage.space import Ray, yawed
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import Tool
from knotdice.ui.controls import Action

EYE_HEIGHT = 1.7
_STRIDE, _TURN, _FINE_STEP = 0.7, 0.14, 0.1
_LOOKING_UP = -0.08
_INSIDE_THE_DOOR = 2.0
_NEAREST_VIEW, _FARTHEST_VIEW = 4.6, 8.0  # From the middle of a wall that is being looked at.
_ON_THE_GRASS = PAVING_WIDTH + 1.4


class VisitingTool(Tool):
    """The tool that walks a visitor about the finished abbey."""

    def __init__(self, table: ToolTable[Any], plan: Callable[[], AbbeyPlan]) -> None:
        super().__init__(table)
        self._plan, self._camera = plan, table.world.camera
        self.spot: FloorPoint | None = None  # None while the abbey is seen from above.
        self.mural: Mural | None = None  # The wall that the visitor was brought to.

    def reset(self) -> None:
        if self.spot:
            self._camera.stand(None)
        self.spot = self.mural = None

    def enter(self) -> None:
        x, _, z = self._plan().bays[0].middle
        self._stand((x, z - _INSIDE_THE_DOOR))
        self._camera.look_from(0.0, _LOOKING_UP)

    def actions(self) -> list[Action]:
        held = partial(Action, in_bar=False, repeats=True)
        return [
            Action("walk", ("arrows",), msg("Walk")),
            held("walk forwards", ("up",), msg("Walk forwards"), partial(self._step, -_STRIDE)),
            held("walk backwards", ("down",), msg("Walk backwards"), partial(self._step, _STRIDE)),
            held(
                "turn left",
                ("left",),
                msg_in("a visitor", "Turn left"),
                partial(self._camera.orbit, _TURN, 0),
            ),
            held(
                "turn right",
                ("right",),
                msg_in("a visitor", "Turn right"),
                partial(self._camera.orbit, -_TURN, 0),
            ),
            Action("next wall", ("tab",), msg("Next wall"), partial(self._tour, 1)),
            Action(
                "previous wall", ("shift+tab",), msg("Previous wall"), partial(self._tour, -1), in_bar=False
            ),
        ]

    def on_click(self, ray: Ray, button: str) -> bool:
        """The visitor goes towards the click, as far as there is a way."""
        if self.spot is None or button != "left":
            return False
        floor = ray.meets_plane((0, 0, 0))
        goal = ray.origin + ray.direction * _FARTHEST_VIEW if floor is None else floor
        self._walk(float(goal[0]) - self.spot[0], float(goal[2]) - self.spot[1], slides=False)
        return True

    def _step(self, back: float) -> None:
        across, _, down = yawed((0, 0, back), self._camera.heading)
        self._walk(across, down, slides=True)

    def _walk(self, across: float, down: float, slides: bool) -> None:
        """One who slides goes on along a wall that is met at a slant."""
        assert self.spot is not None
        steps = max(1, min(math.ceil(math.hypot(across, down) / _FINE_STEP), 2000))
        (x, z), east, south = self.spot, across / steps, down / steps
        for _ in range(steps):
            ways = [(x + east, z + south), *([(x + east, z), (x, z + south)] if slides else [])]
            if (spot := next(filter(self._is_open, ways), None)) is None:
                break
            x, z = spot
        self._stand((x, z))

    def _is_open(self, spot: FloorPoint) -> bool:
        plan = self._plan()
        west, north, east, south = np.add(plan.bounds, np.array((-1, -1, 1, 1)) * _ON_THE_GRASS).tolist()
        return west <= spot[0] <= east and north <= spot[1] <= south and plan.is_clear(spot)

    def _tour(self, step: int) -> None:
        """Round the inside, and then round the outside."""
        plan = self._plan()
        order = sorted(
            plan.murals, key=lambda each: (not each.face.is_inside, -plan.bays.index(each.face.bay))
        )
        mural = order[(order.index(self.mural) + step) % len(order) if self.mural else min(step, 0)]
        extent = Extent.of(mural.wall.board)
        wanted = min(max(1.5 + 0.62 * extent.width, 1.5 + extent.height, _NEAREST_VIEW), _FARTHEST_VIEW)
        away = next(
            out
            for out in np.arange(wanted, 0, -_FINE_STEP).tolist()
            if self._is_open(mural.face.at(0, 0, out)[::2])
        )
        start, end = self.spot, mural.face.at(0, 0, away)[::2]
        assert start is not None
        self._stand(end, mural)
        self._camera.look_from(mural.face.yaw, math.atan2(EYE_HEIGHT - extent.height / 2, away - 1))
        if not all(plan.is_clear((x, z)) for x, z in np.linspace(start, end, 40).tolist()):
            self._camera.arrive()  # A cut, and not a glide through the stone.

    def _stand(self, spot: FloorPoint, mural: Mural | None = None) -> None:
        self.spot, self.mural = spot, mural
        self._camera.stand((spot[0], EYE_HEIGHT, spot[1]))
