"""The spec of Knot the Whole Story."""

from typing import TYPE_CHECKING

from knotdice.bots.questions import Strategy
from knotdice.core.messages import msg_n
from knotdice.games.spec import GameSpec
from knotdice.games.story import CARD
from knotdice.games.story.bot import StoryEvaluator
from knotdice.games.story.lesson import LESSON
from knotdice.games.story.rules import Story

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts
    from knotdice.ui.bindings.group import KeyGroup


def _parts() -> "SceneParts":
    from knotdice.games.story.scene import PARTS

    return PARTS


def _keys() -> "KeyGroup":
    from knotdice.games.story.keys import STORY_KEYS

    return STORY_KEYS


SPEC = GameSpec(
    rules=Story,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    own_keys=_keys,
    strategy=Strategy(StoryEvaluator),
    unwon_unit=lambda count: msg_n("{count} part", "{count} parts", count),
)
