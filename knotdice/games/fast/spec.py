"""The spec of Knot So Fast."""

from typing import TYPE_CHECKING

from knotdice.games.fast import CARD
from knotdice.games.fast.lesson import LESSON
from knotdice.games.fast.rules import Fast
from knotdice.games.races.spec import race_spec

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.fast.scene import PARTS

    return PARTS


SPEC = race_spec(Fast, CARD, LESSON, _parts)
