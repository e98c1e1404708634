"""The Abbey on the table: an upright wall, and at the end all the walls together."""

import math

from knotdice.core.board import Extent
from knotdice.engine.pieces import Page
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.picture import TablePlan
from knotdice.games.illumination.rules import IlluminationState
from knotdice.stage.layout import (
    Layout,
    Mark,
    Shot,
    faded,
)
from knotdice.stage.space import Point, yawed
from knotdice.table.furniture import (
    LEATHER,
    ON_TABLE,
)
from knotdice.table.surface import Surface
from knotdice.ui import theme


class AbbeyPicture(CampaignPicture):
    surface = Surface(upright=True)

    def layout(self, state: IlluminationState) -> Layout:
        walls = finished_pages(state)
        return (
            self._abbey(walls)
            if walls and self.leaf is None and self.game.outcome(state)
            else super().layout(state)
        )

    def lay_extras(self, layout: Layout, state: IlluminationState, plan: TablePlan) -> list[Point]:
        footing = ((plan.area.left + plan.area.right) / 2, ON_TABLE, 0.0)
        layout.marks.append(Mark(footing, plan.area.width + 0.2, 1.3, LEATHER, id="footing"))
        return super().lay_extras(layout, state, plan)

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
        width = 2 * radius + 2
        floor = Mark((0, ON_TABLE, 0), width, width, faded(theme.VELLUM, 0.3), theme.DEEP_GOLD)
        layout.marks.append(floor._replace(corner=0.3 if sides == 4 else width))
        layout.shot = Shot(tuple(subject), math.radians(32), math.radians(24))
        return layout
