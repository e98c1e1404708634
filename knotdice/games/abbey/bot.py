"""The Abbey is judged as the Book is, with a network of its own."""

from knotdice.bots.luck import EVERY_FACE
from knotdice.games.illumination.bot import CampaignEvaluator


class AbbeyEvaluator(CampaignEvaluator):
    rolls = EVERY_FACE  # The two corners have different side faces.
