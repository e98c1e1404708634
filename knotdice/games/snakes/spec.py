"""The spec of Snakes."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Measure, Scale, Unit
from knotdice.core.messages import msg
from knotdice.games.snakes import CARD
from knotdice.games.snakes.bot import SnakesEvaluator
from knotdice.games.snakes.hints import snakes_facts, snakes_reason
from knotdice.games.snakes.lesson import LESSON
from knotdice.games.snakes.nouns import rows
from knotdice.games.snakes.rules import Snakes
from knotdice.games.spec import GameSpec

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts
    from knotdice.ui.bindings.group import KeyGroup


def _parts() -> "SceneParts":
    from knotdice.games.snakes.scene import PARTS

    return PARTS


def _keys() -> "KeyGroup":
    from knotdice.games.snakes.keys import SNAKES_KEYS

    return SNAKES_KEYS


SPEC = GameSpec(
    rules=Snakes,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    own_keys=_keys,
    strategy=Strategy(
        SnakesEvaluator,
        snakes_reason,
        Scale(
            Measure.SCORE,
            msg("The rows that each snake can expect"),
            0.5,
            snakes_facts,
            Unit(msg("Rows"), msg("half a row"), rows),
        ),
    ),
)
