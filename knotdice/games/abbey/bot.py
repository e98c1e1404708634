"""The Abbey is evaluated as the Book is, with a network of its own."""

from knotdice.bots.luck import EVERY_FACE
from knotdice.games.illumination.bot import CampaignEvaluator


class AbbeyEvaluator(CampaignEvaluator):
    """The evaluator of the Abbey."""

    rolls = EVERY_FACE  # The two corners have different side faces.
