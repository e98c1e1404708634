"""Osbox."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.games.osbox.bot import OsboxEvaluator
from knotdice.games.osbox.hints import osbox_facts, osbox_reason
from knotdice.games.osbox.lesson import LESSON
from knotdice.games.osbox.rules import Osbox
from knotdice.games.spec import Complexity, GameSpec, Genre, MenuCard, Moment

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.osbox.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Osbox,
    card=MenuCard(
        Genre.DUEL,
        30,
        Complexity.MEDIUM,
        msg("No luck at all: push in any face, and close knots to score."),
        pictured=Moment(players=2, seed=1, moves=12),
    ),
    lesson=LESSON,
    parts=_parts,
    strategy=Strategy(
        OsboxEvaluator,
        osbox_reason,
        Scale(Measure.LEAD, msg("Who leads a few turns ahead, and by how many points"), 2, osbox_facts),
    ),
)
