"""Distance."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.games.distance.bot import DistanceEvaluator
from knotdice.games.distance.hints import distance_facts, distance_reason
from knotdice.games.distance.lesson import LESSON
from knotdice.games.distance.rules import Distance
from knotdice.games.spec import Complexity, GameSpec, Genre, MenuCard, Moment

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.distance.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Distance,
    card=MenuCard(
        Genre.TACTICS,
        15,
        Complexity.MEDIUM,
        msg("Send your two children along the strands, far apart."),
        pictured=Moment(players=2, seed=1, moves=27),
        starter=msg("Whoever last spoke to a far-off relative."),
    ),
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
