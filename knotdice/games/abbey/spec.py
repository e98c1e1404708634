"""The spec of Kells: The Abbey."""

from typing import TYPE_CHECKING

from knotdice.core.messages import msg
from knotdice.games.abbey import CARD
from knotdice.games.abbey.bot import AbbeyEvaluator
from knotdice.games.abbey.lesson import LESSON
from knotdice.games.abbey.rules import Abbey
from knotdice.games.illumination.spec import campaign_strategy, pages_finished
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
    strategy=campaign_strategy(AbbeyEvaluator),
    stats=pages_finished,
    library_entry=LibraryEntry(msg("an Abbey"), msg("Walk round"), Abbey.words.pages),
)
