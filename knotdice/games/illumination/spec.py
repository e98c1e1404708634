"""What the specs of the Book and the Abbey share."""

from typing import Any

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.engine.match import Match
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.illumination.facts import illumination_facts
from knotdice.games.illumination.hints import illumination_reason
from knotdice.games.illumination.remarks import partner_remark
from knotdice.games.illumination.rules import IlluminationState
from knotdice.store.summary import GameStats


def pages_finished(match: Match[IlluminationState]) -> GameStats:
    return GameStats(pages=len(finished_pages(match.state)))


def campaign_strategy(evaluator: type[Evaluator[Any]]) -> Strategy:
    scale = Scale(Measure.SCORE, msg("Points to expect, and one for each die kept"), 1, illumination_facts)
    return Strategy(evaluator, illumination_reason, scale, partner_remark)
