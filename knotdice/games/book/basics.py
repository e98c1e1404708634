"""The table of the lesson on the dice themselves: a small leaf, close up, with nothing to spare."""

from collections.abc import Sequence

from knotdice.core.board import Board, Cell, Extent
from knotdice.engine.pieces import Page
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.campaign_scene import CampaignPresenter
from knotdice.games.illumination.hand import HandPlacements, starts_another
from knotdice.stage.layout import Mark
from knotdice.table import slots
from knotdice.table.arrangement import BAG, Arrangement, Thing
from knotdice.table.presenter import SceneParts
from knotdice.table.surface import Surface
from knotdice.ui.key_bar import KeySlot


class BasicsPicture(CampaignPicture):
    """The picture of the first lesson."""

    def area(self, page: Page) -> Extent:
        return Extent(-1, -1, 3, 2)

    def arrangements(self, hands: Sequence[Thing]) -> list[Arrangement]:
        return [Arrangement([[BAG]], [hands]), Arrangement(front=[[BAG, *hands]])]


class _JoiningPlacements(HandPlacements):
    """The lesson is on joins, so no other space is lit."""

    def opening(self, surface: Surface, board: Board, cell: Cell) -> Mark | None:
        return None if starts_another(board, cell) else surface.opening(cell)


class BasicsPresenter(CampaignPresenter):
    """The presenter of the first lesson."""

    picture_kind = BasicsPicture
    placements = _JoiningPlacements

    def bar_slots(self) -> Sequence[KeySlot]:
        return (slots.rolling().or_else(slots.NEXT_DIE), slots.PLACE, slots.TURN)


PARTS = SceneParts(BasicsPicture, BasicsPresenter)
