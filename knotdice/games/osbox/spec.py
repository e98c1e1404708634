"""The spec of Osbox."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.games.osbox import CARD
from knotdice.games.osbox.bot import OsboxEvaluator
from knotdice.games.osbox.hints import osbox_facts, osbox_reason
from knotdice.games.osbox.lesson import LESSON
from knotdice.games.osbox.rules import Osbox
from knotdice.games.spec import GameSpec

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.osbox.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Osbox,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    strategy=Strategy(
        OsboxEvaluator,
        osbox_reason,
        Scale(Measure.LEAD, msg("Who leads a few turns ahead, and by how many points"), 2, osbox_facts),
    ),
)
