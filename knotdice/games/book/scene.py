"""Kells: The Book on the table."""

from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.campaign_scene import CampaignPresenter
from knotdice.table.presenter import SceneParts


class BookPresenter(CampaignPresenter):
    picture_kind = CampaignPicture


PARTS = SceneParts(CampaignPicture, BookPresenter)
