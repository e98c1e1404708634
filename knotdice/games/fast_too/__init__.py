"""Knot So Fast Too."""

from typing import TYPE_CHECKING

from knotdice.core.messages import msg
from knotdice.games.fast_too.lesson import LESSON
from knotdice.games.fast_too.rules import FastToo
from knotdice.games.races.race import race_out
from knotdice.games.races.rivals import LINE_UP, SKILLS
from knotdice.games.races.spec import FASTEST_KNOTS, knots_tied, race_keys
from knotdice.games.spec import Complexity, GameSpec, Genre, MenuCard, Moment

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.fast_too.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=FastToo,
    card=MenuCard(
        Genre.RACE,
        15,
        Complexity.MEDIUM,
        msg("A league of head-to-head races, in which leaders carry more dice."),
        pictured=Moment(players=3, seed=1, moves=60),
        starter=msg("This player is in the first match."),
    ),
    lesson=LESSON,
    parts=_parts,
    runner=race_out,
    computers=tuple(SKILLS),
    line_up=LINE_UP,
    stats=knots_tied,
    score_tables=(FASTEST_KNOTS,),
    own_keys=race_keys,
)
