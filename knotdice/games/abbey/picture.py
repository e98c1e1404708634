"""The Abbey on the table: an upright wall, and at the end all the walls as one building."""

import math

from knotdice.core.board import Extent
from knotdice.games.abbey.building import abbey_layout
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.rules import IlluminationState
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import (
    Ground,
    Layout,
)
from knotdice.table.furniture import (
    UNDER_TRAYS,
    Tray,
    plinth,
)
from knotdice.table.surface import Surface


class AbbeyPicture(CampaignPicture):
    """The picture of the Abbey: one wall, or the whole building."""

    surface = Surface(upright=True)
    least_area = Extent(-2, -3, 2, 0)
    track_from_box = (-1.1, 2.4)
    lens = math.radians(9)  # With a shorter one the hands, being nearer, would dwarf the wall.

    def front(self, area: Extent) -> float:
        return 3.0

    def heaps(self, area: Extent, right: float) -> tuple[Tray, Tray]:
        """Far enough back that the hands hide neither them nor their labels."""
        return self.heap("pool", area.left, -1, 0.2), self.heap("box", right, 1, 0.2)

    def layout(self, state: IlluminationState) -> Layout:
        if self.leaf is None and self.is_finished(state):
            return abbey_layout(finished_pages(state), self.title)
        return super().layout(state)

    def grounds(self, area: Extent) -> list[Ground]:
        middle = (area.left + area.right) / 2
        floor = Ground("ground", Finish.FLAGSTONES, (middle, UNDER_TRAYS, -2.9), area.width + 15, 17.5)
        return [floor, plinth("footing", (middle, 0, 0), area.width)]
