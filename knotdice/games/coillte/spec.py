"""The spec of Tri na Coillte."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.engine.kinds import RIVALS
from knotdice.games.coillte import CARD
from knotdice.games.coillte.bot import CoillteEvaluator
from knotdice.games.coillte.hints import coillte_facts, coillte_reason
from knotdice.games.coillte.lesson import LESSON
from knotdice.games.coillte.rules import Coillte
from knotdice.games.spec import GameSpec

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.coillte.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Coillte,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    line_up=(*RIVALS, "hard"),
    strategy=Strategy(
        CoillteEvaluator,
        coillte_reason,
        Scale(Measure.EDGE, msg("Who is nearer a capture, a few turns ahead"), 0.12, coillte_facts),
    ),
)
