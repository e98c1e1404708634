"""The lesson on Knot So Fast."""

from knotdice.games.races.spec import is_false_call
from knotdice.table.lesson import Lesson, Step

LESSON = Lesson(
    2,
    "╰┼╯╰" + "┬│╵┼" + "╮",
    [
        Step(
            "turn .*",
            "There are no turns: be first to close one knot with all your dice. Your keys are below "
            "your mat. Turn the die under your cursor once.",
        ),
        Step("reroll.*", "Faces change only by rolling. Move to the crossing and reroll it."),
        Step("slide .*", "Pick up one of the two lower corners, and drop it on the other. They swap."),
        Step(
            "call",
            "When no bead or cross is left, call “Knot Done!”. A false call rerolls all your dice.",
        ),
    ],
    "You win a die from the centre, so your next knot is harder. When the centre is empty, "
    "the most dice wins.",
    is_blunder=is_false_call,
)
