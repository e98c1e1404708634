"""The lesson on Knot So Fast, which teaches the simple controls."""

from knotdice.table.lesson import Lesson, Step

LESSON = Lesson(
    2,
    "╰┼╮╯" + "┬│╵┼" + "╭╮╰╯" * 6,
    [
        Step(
            "place .*",
            "There are no turns: be first to close one knot with all your dice. They land in your tray, and "
            "the chosen one shows as a ghost. Press Place. Your keys are below your mat.",
        ),
        Step(
            "place .*",
            "The two Choose keys go along your tray, and Next fit moves the ghost. A red ghost leaves more "
            "open ends than your dice can close. Choose a corner, and Place it.",
        ),
        Step("take-back", "Undo takes the last die back. Try it."),
        Step("roll", "Faces change only by rolling. Place the three corners, and then Roll what is left."),
        Step("call", "Close the knot. Your last die calls “Knot Done!” by itself."),
    ],
    "You win a die from the hoard, so your next knot is harder. When the hoard is empty, the most dice wins.",
)
