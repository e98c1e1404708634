"""A throwaway game, to show what a new one costs: this folder, and one registration."""

from knotdice.games.spec import Complexity, GameSpec, Genre, MenuCard, Moment
from knotdice.table.lesson import Lesson, LessonStep, place
from tests.thirteenth.crowns.rules import Crowns


def _parts():
    from tests.thirteenth.crowns.scene import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Crowns,
    card=MenuCard(Genre.DUEL, 1, Complexity.LOW, "Make more joins than your rival.", Moment(2, 1, 8)),
    lesson=Lesson(2, "┼", [LessonStep("draw", "Roll."), place(0, 0, "┼", "Place it.")], "That is all."),
    parts=_parts,
)
