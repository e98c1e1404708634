"""The spec of Minarets."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.games.minarets import CARD
from knotdice.games.minarets.bot import MinaretsEvaluator
from knotdice.games.minarets.hints import minarets_facts, minarets_reason
from knotdice.games.minarets.lesson import LESSON
from knotdice.games.minarets.rules import Minarets
from knotdice.games.spec import GameSpec

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.minarets.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Minarets,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    strategy=Strategy(
        MinaretsEvaluator,
        minarets_reason,
        Scale(Measure.LEAD, msg("Each player's points, less the average of the others'"), 1, minarets_facts),
    ),
)
