"""The spec of Knot So Fast."""

from typing import TYPE_CHECKING

from knotdice.games.fast import CARD
from knotdice.games.fast.lesson import LESSON
from knotdice.games.fast.rules import Fast
from knotdice.games.races.race import race_out
from knotdice.games.races.rivals import LINE_UP, SKILLS
from knotdice.games.races.spec import FASTEST_KNOTS, knots_tied, race_keys
from knotdice.games.spec import GameSpec

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.fast.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Fast,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    runner=race_out,
    computers=tuple(SKILLS),
    line_up=LINE_UP,
    stats=knots_tied,
    score_tables=(FASTEST_KNOTS,),
    own_keys=race_keys,
)
