"""The spec of Crowns."""

from knotdice.games.spec import GameSpec
from knotdice.table.lesson import Lesson, LessonStep, place
from tests.thirteenth.crowns import CARD
from tests.thirteenth.crowns.rules import Crowns


def _parts():
    from tests.thirteenth.crowns.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Crowns,
    card=CARD,
    lesson=Lesson(2, "┼", [LessonStep("draw", "Roll."), place(0, 0, "┼", "Place it.")], "That is all."),
    parts=_parts,
)
