"""The Abbey on the table: an upright wall, and at the end all the walls together."""

import math

from knotdice.core.board import Extent
from knotdice.engine.pieces import Page
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.rules import IlluminationState
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import (
    Ground,
    Layout,
    Shot,
)
from knotdice.stage.space import yawed
from knotdice.table.furniture import (
    UNDER_TRAYS,
    Tray,
    plinth,
)
from knotdice.table.surface import Surface


class AbbeyPicture(CampaignPicture):
    surface = Surface(upright=True)
    least_area = Extent(-2, -3, 2, 0)
    lens = math.radians(9)  # With a shorter one the hands, being nearer, would dwarf the wall.

    def front(self, area: Extent) -> float:
        return 3.0

    def heaps(self, area: Extent, right: float) -> tuple[Tray, Tray]:
        """Far enough back that the hands hide neither them nor their labels."""
        return self.heap("pool", area.left, -1, 0.2), self.heap("box", right, 1, 0.2)

    def layout(self, state: IlluminationState) -> Layout:
        walls = finished_pages(state)
        return (
            self._abbey(walls)
            if walls and self.leaf is None and self.game.outcome(state)
            else super().layout(state)
        )

    def grounds(self, area: Extent) -> list[Ground]:
        middle = (area.left + area.right) / 2
        floor = Ground("ground", Finish.FLAGSTONES, (middle, UNDER_TRAYS, -2.9), area.width + 15, 17.5)
        return [floor, plinth("footing", (middle, 0, 0), area.width)]

    def _abbey(self, walls: tuple[Page, ...]) -> Layout:
        """The walls stand round a floor, each facing outwards."""
        extents = [Extent.of(wall.board) for wall in walls]
        sides = max(4, len(walls))
        radius = max(extent.width for extent in extents) / 2 / math.tan(math.pi / sides) + 0.55
        layout, subject = Layout(), []
        for number, (wall, extent) in enumerate(zip(walls, extents, strict=True)):
            yaw = math.tau * number / sides
            surface = Surface(yawed((-(extent.left + extent.right) / 2, 0, radius), yaw), yaw, upright=True)
            self.lay_finished(layout, wall, surface, number + 1, scores=False)
            subject += [
                yawed(corner, math.tau * turn / 8) for corner in surface.corners(extent) for turn in range(8)
            ]
        width = 2 * radius + 3
        layout.grounds.append(Ground("abbey", Finish.FLAGSTONES, (0, UNDER_TRAYS, 0), width, width))
        layout.shot = Shot(tuple(subject), math.radians(32), math.radians(24))
        return layout
