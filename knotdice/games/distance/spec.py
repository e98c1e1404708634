"""The spec of Distance."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.games.distance import CARD
from knotdice.games.distance.bot import DistanceEvaluator
from knotdice.games.distance.hints import distance_facts, distance_reason
from knotdice.games.distance.lesson import LESSON
from knotdice.games.distance.rules import Distance
from knotdice.games.spec import GameSpec

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.distance.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Distance,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    strategy=Strategy(
        DistanceEvaluator,
        distance_reason,
        Scale(
            Measure.LEAD, msg("Who can expect to finish ahead, and by how many points"), 0.5, distance_facts
        ),
    ),
)
