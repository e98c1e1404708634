"""The table of the lesson on the dice themselves: a small leaf, close up, with nothing to spare."""

from collections.abc import Sequence

from knotdice.core.board import Board, Cell, Extent
from knotdice.engine.moves import Draw, Move
from knotdice.engine.pieces import Page
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.campaign_scene import CampaignPresenter
from knotdice.games.illumination.hand import HandPlacements, starts_another
from knotdice.games.illumination.rules import IlluminationState
from knotdice.table import slots
from knotdice.table.arrangement import BAG, Arrangement, Thing
from knotdice.table.presenter import SceneParts
from knotdice.ui.key_bar import KeySlot


class BasicsPicture(CampaignPicture):
    """The picture of the first lesson."""

    def area(self, page: Page) -> Extent:
        return Extent(-1, -1, 3, 2)

    def arrangements(self, hands: Sequence[Thing]) -> list[Arrangement]:
        return [Arrangement([[BAG]], [hands]), Arrangement(front=[[BAG, *hands]])]


class _JoiningPlacements(HandPlacements):
    """The lesson is on joins, so no other space is offered."""

    def offers(self, board: Board, cell: Cell) -> bool:
        return not starts_another(board, cell)


class BasicsPresenter(CampaignPresenter):
    """The presenter of the first lesson."""

    picture_kind = BasicsPicture
    placements = _JoiningPlacements

    def forced_move(self, state: IlluminationState, seat: int) -> Move | None:
        """One roll shows how. The rest would only come between the learner and the knot."""
        return Draw() if state.must_draw and state.page.placed else None

    def bar_slots(self) -> Sequence[KeySlot]:
        return (slots.rolling().or_else(slots.NEXT_DIE), slots.PLACE, slots.TURN)


PARTS = SceneParts(BasicsPicture, BasicsPresenter)
