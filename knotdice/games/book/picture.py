"""The Book on the table: it lies open, and the knot is made on its right-hand page."""

from knotdice.core.board import Extent
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.layout import Ground
from knotdice.stage.space import shifted
from knotdice.table.furniture import ground_under


class BookPicture(CampaignPicture):
    def grounds(self, area: Extent) -> list[Ground]:
        page, make = ground_under(area, Finish.PAGE, -0.05, -0.2), MAKES[Finish.PAGE]
        step = page.width + 2 * make.border
        written = page._replace(id="written page", finish=Finish.SCRIPT, at=shifted(page.at, -step))
        spine = shifted(page.at, -step / 2, -make.drop)
        return [page, written, Ground("cover", Finish.COVER, spine, 2 * step, page.height + 2 * make.border)]
