"""The spec of Knot So Fast Too."""

from typing import TYPE_CHECKING

from knotdice.games.fast_too import CARD
from knotdice.games.fast_too.lesson import LESSON
from knotdice.games.fast_too.rules import FastToo
from knotdice.games.races.spec import race_spec

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.fast_too.scene import PARTS

    return PARTS


SPEC = race_spec(FastToo, CARD, LESSON, _parts)
