"""The spec of A Celtic Yarn."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.engine.kinds import RIVALS
from knotdice.games.duels.hints import duel_facts
from knotdice.games.spec import GameSpec
from knotdice.games.yarn import CARD
from knotdice.games.yarn.bot import YarnEvaluator
from knotdice.games.yarn.hints import yarn_reason
from knotdice.games.yarn.lesson import LESSON
from knotdice.games.yarn.rules import Yarn

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.yarn.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Yarn,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    line_up=(*RIVALS, "hard"),
    strategy=Strategy(
        YarnEvaluator,
        yarn_reason,
        Scale(Measure.EDGE, msg("Who is nearer a win, a few turns ahead"), 0.12, duel_facts),
    ),
)
