"""The Abbey on the table: an upright wall, and at the end all the walls as one building."""

import math
from dataclasses import replace

from knotdice.core.board import Extent
from knotdice.core.cube import side_faces
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Text, one_of
from knotdice.core.nouns import a_face
from knotdice.games.abbey.building import abbey_layout
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.picture import hand_id
from knotdice.games.illumination.rules import IlluminationState
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import (
    DieView,
    Ground,
    Layout,
)
from knotdice.stage.space import Point, Rect
from knotdice.table.arrangement import BAG, BOX, Arrangement, Thing, arrange
from knotdice.table.furniture import (
    UNDER_TRAYS,
    Tray,
    plinth,
)
from knotdice.table.surface import UPRIGHT_PITCH, Surface

_TO_THE_HANDS = 4.2


class AbbeyPicture(CampaignPicture):
    """The picture of the Abbey: one wall, or the whole building."""

    surface = Surface(upright=True)
    least_area, usual_area = Extent(-2, -3, 2, 0), Extent(-3, -4, 3, 0)
    lens = math.radians(9)  # With a shorter one the hands, being nearer, would dwarf the wall.

    def held_in_words(self, die: DieView) -> Text:
        faces = dict.fromkeys(a_face(FACE_OF[glyph]) for glyph in side_faces(die.orientation))
        return one_of(faces)

    def pitch(self, area: Extent) -> float:
        return UPRIGHT_PITCH

    def in_view(self, area: Extent) -> list[Point]:
        return self.surface.corners(area)

    def places(self, state: IlluminationState, area: Extent) -> dict[str, Rect]:
        """The hands are in front. Of several, only the mover's has a place to spare."""
        size, has_room = self.game.hand_size, self.game.players <= 2
        hands = [
            Thing.tray(hand_id(seat), max(len(hand), size + (has_room or seat == state.turn)))
            for seat, hand in enumerate(state.hands)
        ]
        wall = Rect(area.left - 0.6, -0.5, area.width + 0.2, 1)
        beside = arrange(wall, [Arrangement([[BAG]], [[BOX]])], self.aspect, UPRIGHT_PITCH)
        return beside | arrange(
            wall._replace(height=_TO_THE_HANDS), [Arrangement(front=[hands])], self.aspect, UPRIGHT_PITCH
        )

    def tray(self, seat: int, room: Rect) -> Tray:
        return replace(super().tray(seat, room), is_shallow=True)

    def layout(self, state: IlluminationState) -> Layout:
        if self.leaf is None and self.is_finished(state):
            return abbey_layout(finished_pages(state), self.title)
        return super().layout(state)

    def grounds(self, area: Extent) -> list[Ground]:
        middle = (area.left + area.right) / 2
        floor = Ground("ground", Finish.FLAGSTONES, (middle, UNDER_TRAYS, -2.9), area.width + 15, 17.5)
        return [floor, plinth("footing", (middle, 0, 0), area.width)]
