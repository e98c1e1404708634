"""The spec of Kells."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.games.illumination.facts import illumination_facts
from knotdice.games.illumination.hints import illumination_reason
from knotdice.games.illumination.remarks import partner_remark
from knotdice.games.kells import CARD
from knotdice.games.kells.bot import KellsEvaluator
from knotdice.games.kells.lesson import LESSON
from knotdice.games.kells.reach import in_reach
from knotdice.games.kells.rules import Kells
from knotdice.games.kells.scores import BEST_KELLS
from knotdice.games.spec import GameSpec

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.kells.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Kells,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    strategy=Strategy(
        KellsEvaluator,
        illumination_reason,
        Scale(
            Measure.CHANCE,
            msg("The chance of a win, with the best play from there"),
            0.03,
            illumination_facts,
            in_reach=in_reach,
        ),
        partner_remark,
    ),
    score_tables=(BEST_KELLS,),
)
