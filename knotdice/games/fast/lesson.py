"""The lesson on Knot So Fast, which teaches the simple controls."""

from knotdice.core.messages import msg
from knotdice.table.lesson import Lesson, LessonStep

LESSON = Lesson(
    2,
    "╰┼╮╯" + "┬│╵┼" + "╭╮╰╯" * 6,
    [
        LessonStep(
            "place .*",
            msg(
                "There are no turns: be first to close one knot with all your dice. They land in your tray, "
                "and the chosen one shows as a ghost. Press Place. Your keys are below your mat."
            ),
        ),
        LessonStep(
            "place .*",
            msg(
                "The two Choose keys go along your tray, and Next fit moves the ghost. A red ghost leaves "
                "more open ends than your dice can close. Choose a corner, and Place it."
            ),
        ),
        LessonStep("take-back", msg("Undo takes the last die back. Try it.")),
        LessonStep(
            "roll", msg("Faces change only by rolling. Place the three corners, and then Roll what is left.")
        ),
        LessonStep("call", msg("Close the knot. Your last die calls “Knot Done!” by itself.")),
    ],
    msg(
        "You win a die from the hoard, so your next knot is harder. When the hoard is empty, "
        "the most dice wins."
    ),
)
