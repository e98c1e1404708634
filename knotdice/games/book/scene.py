"""Kells: The Book on the table."""

from knotdice.games.book.picture import BookPicture
from knotdice.games.illumination.campaign_scene import CampaignPresenter
from knotdice.table.presenter import SceneParts


class BookPresenter(CampaignPresenter):
    picture_kind = BookPicture


PARTS = SceneParts(BookPicture, BookPresenter)
