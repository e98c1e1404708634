"""Minarets."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.games.minarets.bot import MinaretsEvaluator
from knotdice.games.minarets.hints import minarets_facts, minarets_reason
from knotdice.games.minarets.lesson import LESSON
from knotdice.games.minarets.rules import Minarets
from knotdice.games.spec import Complexity, GameSpec, Genre, MenuCard, Moment

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.minarets.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Minarets,
    card=MenuCard(
        Genre.TACTICS,
        15,
        Complexity.HIGH,
        msg("Build with both neighbours, and score the worse building."),
        pictured=Moment(players=3, seed=16, moves=18),
        starter=msg("Whoever last built something."),
    ),
    lesson=LESSON,
    parts=_parts,
    strategy=Strategy(
        MinaretsEvaluator,
        minarets_reason,
        Scale(Measure.LEAD, msg("Each player's points, less the average of the others'"), 1, minarets_facts),
    ),
)
