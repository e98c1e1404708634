"""What the specs of the Book and the Abbey share."""

from knotdice.engine.match import Match
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.illumination.rules import IlluminationState
from knotdice.store.summary import GameStats


def pages_finished(match: Match[IlluminationState]) -> GameStats:
    return GameStats(pages=len(finished_pages(match.state)))
