"""The Book on the table: it lies open, and the knot is made on its right-hand page. At last it is bound."""

import math
from collections.abc import Sequence
from dataclasses import replace

from knotdice.core.board import Extent
from knotdice.engine.moves import Move, NextRound
from knotdice.games.book.binding import bound
from knotdice.games.book.folios import PlayedPageArt
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.inscriptions import closed_knots
from knotdice.games.illumination.rules import IlluminationState
from knotdice.stage.codex import Codex, Leaf
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.layout import Ground, Layout
from knotdice.stage.space import Rect, shifted
from knotdice.table.arrangement import BAG, BOX, Arrangement, Thing, in_front
from knotdice.table.furniture import ground_under, outer_edge


class BookPicture(CampaignPicture):
    """The picture of the Book, open for play or bound."""

    lens = math.radians(12)

    def layout(self, state: IlluminationState) -> Layout:
        if self.leaf is None and not self.is_finished(state):
            return super().layout(state)
        return bound(finished_pages(state), self.title, self.makers, self.leaf)

    def beats(self, before: IlluminationState, seat: int, move: Move) -> list[Layout]:
        """The dice are lifted off, their knots are found painted under them, and the leaf turns."""
        if not isinstance(move, NextRound):
            return super().beats(before, seat, move)
        layout = self.cleared(before)
        page, written, _ = self.grounds(self.area(before.page))
        width, depth = (each + 2 * MAKES[Finish.PAGE].border for each in (page.width, page.height))
        leaf = Leaf(PlayedPageArt(page, closed_knots(before.page.board)), PlayedPageArt(written))
        codex = Codex(shifted(page.at, -width / 2, 0.007), width, depth, (leaf,))
        return [replace(layout, codex=codex, hold=0.3), replace(layout, codex=codex._replace(turned=1))]

    def arrangements(self, hands: Sequence[Thing]) -> list[Arrangement]:
        """Nothing is on the left, so that the pages are free to turn."""
        half = (len(hands) + 1) // 2
        beside = (
            [[BAG, *hands[:half]], [BOX, *hands[half:]]]
            if half == 1
            else [hands[:half], hands[half:], [BAG, BOX]]
        )
        return [Arrangement(right=beside), *in_front(hands, (BAG, BOX))]

    def board_edge(self, area: Extent) -> Rect:
        """The right-hand page, and the cover beside it. The written page is only background."""
        page, _, cover = map(outer_edge, self.grounds(area))
        return page._replace(width=cover.right - page.x)

    def grounds(self, area: Extent) -> list[Ground]:
        page, make = ground_under(area, Finish.PAGE, -0.5, -0.6), MAKES[Finish.PAGE]
        step = page.width + 2 * make.border
        written = page._replace(id="written page", finish=Finish.SCRIPT, at=shifted(page.at, -step))
        spine = shifted(page.at, -step / 2, -make.drop)
        return [page, written, Ground("cover", Finish.COVER, spine, 2 * step, page.height + 2 * make.border)]
