"""The spec of Kells: The Abbey."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale
from knotdice.core.messages import msg
from knotdice.games.abbey import CARD
from knotdice.games.abbey.bot import AbbeyEvaluator
from knotdice.games.abbey.lesson import LESSON
from knotdice.games.abbey.rules import Abbey
from knotdice.games.illumination.facts import illumination_facts
from knotdice.games.illumination.hints import illumination_reason
from knotdice.games.illumination.remarks import partner_remark
from knotdice.games.illumination.spec import pages_finished
from knotdice.games.spec import GameSpec, LibraryEntry

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.abbey.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Abbey,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    strategy=Strategy(
        AbbeyEvaluator,
        illumination_reason,
        Scale(
            Measure.SCORE,
            msg("Points to expect, and one for each die kept"),
            1,
            illumination_facts,
        ),
        partner_remark,
    ),
    stats=pages_finished,
    library_entry=LibraryEntry(msg("an Abbey"), msg("Walk round"), Abbey.words.pages),
)
