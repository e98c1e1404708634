"""The Book on the table: it lies open, and the knot is made on its right-hand page. At last it is bound."""

import math
from dataclasses import replace

from knotdice.core.board import Extent
from knotdice.engine.moves import Move, NextRound
from knotdice.games.book.binding import bound
from knotdice.games.book.folios import PlayedPageArt
from knotdice.games.illumination.campaign import finished_pages, kept_and_lost
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.inscriptions import closed_knots
from knotdice.games.illumination.picture import IlluminationPlan, box_label, pool_label
from knotdice.games.illumination.rules import IlluminationState
from knotdice.stage.codex import Codex, Leaf
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.layout import Ground, Layout, Shot
from knotdice.stage.space import shifted
from knotdice.table.furniture import DULL, QUIET, Tray, ground_under

_FACING_PAGE_IN_VIEW = 4.5
_WIDEST_VIEW = (13.2, 16.2)  # In dice, for up to two players and for more.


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
        layout, plan = super().layout(before), self.plan(before.page)
        kept, lost = kept_and_lost(before.page)
        layout.dice = self.on_tray(plan.pool, kept, QUIET) + self.on_tray(plan.box, before.box + lost, DULL)
        layout.lights, layout.tags = [], [tag for tag in layout.tags if tag.id]
        layout.change_tag("pool", text=pool_label(len(kept)))
        layout.change_tag("box", text=box_label(len(before.box + lost)))
        page, written, _ = self.grounds(plan.area)
        width, depth = (each + 2 * MAKES[Finish.PAGE].border for each in (page.width, page.height))
        leaf = Leaf(PlayedPageArt(page, closed_knots(before.page.board)), PlayedPageArt(written))
        codex = Codex(shifted(page.at, -width / 2, 0.007), width, depth, (leaf,))
        return [replace(layout, codex=codex, hold=0.3), replace(layout, codex=codex._replace(turned=1))]

    def heaps(self, area: Extent, right: float) -> tuple[Tray, Tray]:
        """Both are on the right, so that the pages are free to turn."""
        is_corner_free = self.game.players <= 2 and right == area.right
        edge, front = (right + 0.55, 1.9) if is_corner_free else (right + 0.25, -0.3)
        pool = self.heap("pool", edge, 1, self.front(area) + front)
        return pool, self.heap("box", edge, 1, pool.z - pool.depth / 2 - 1.1)

    def shot(self, plan: IlluminationPlan) -> Shot:
        """With enough of the left-hand page to show that this is a book, if the knot can spare the room."""
        shot, area = super().shot(plan), plan.area
        if not self.shows_score:  # The first lesson asks for a click on the pool.
            return shot._replace(subject=(*shot.subject, *plan.pool.corners()))
        right = max(x for x, _, _ in shot.subject)
        left = max(area.left - _FACING_PAGE_IN_VIEW, right - _WIDEST_VIEW[self.game.players > 2])
        return shot._replace(subject=(*shot.subject, (min(left, area.left), 0, area.bottom)))

    def grounds(self, area: Extent) -> list[Ground]:
        page, make = ground_under(area, Finish.PAGE, -0.05, -0.2), MAKES[Finish.PAGE]
        step = page.width + 2 * make.border
        written = page._replace(id="written page", finish=Finish.SCRIPT, at=shifted(page.at, -step))
        spine = shifted(page.at, -step / 2, -make.drop)
        return [page, written, Ground("cover", Finish.COVER, spine, 2 * step, page.height + 2 * make.border)]
