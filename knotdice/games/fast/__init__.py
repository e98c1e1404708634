"""Knot So Fast."""

from typing import TYPE_CHECKING

from knotdice.core.messages import msg
from knotdice.games.fast.lesson import LESSON
from knotdice.games.fast.rules import Fast
from knotdice.games.races.race import race_out
from knotdice.games.races.rivals import LINE_UP, SKILLS
from knotdice.games.races.spec import FASTEST_KNOTS, knots_tied, race_keys
from knotdice.games.spec import Complexity, GameSpec, Genre, MenuCard, Moment
from knotdice.games.trial import TIME_TRIAL

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.fast.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Fast,
    card=MenuCard(
        Genre.RACE,
        10,
        Complexity.LOW,
        msg("Everyone at once: be the first to knot all your dice."),
        pictured=Moment(players=2, seed=1, moves=95),
        first_for=(5, 6),
        starter=None,
    ),
    lesson=LESSON,
    parts=_parts,
    runner=race_out,
    computers=tuple(SKILLS),
    line_up=LINE_UP,
    stats=knots_tied,
    score_tables=(FASTEST_KNOTS,),
    own_keys=race_keys,
    side_modes=(TIME_TRIAL,),
)
