"""The lesson on Snakes."""

from knotdice.table.lesson import Lesson, LessonStep, place

LESSON = Lesson(
    2,
    "││┼┬┼│┼┼┬┬┼┼┬┬",
    [
        LessonStep(
            "roll",
            "Crawl as far to the right as you can in six rounds. Everyone rolls at once: press Space.",
        ),
        place(4, 0, "─", "Chains and corners go on the front of your snake. You must add at least one."),
        place(
            5,
            0,
            "─",
            "Add the other too. Dice in front of your token are red, because a bite would take them.",
        ),
        LessonStep("place .*", "Blue has one chain."),
        LessonStep(
            "pass",
            "Now each chooses in secret. Passing keeps your gain, and rolling on risks it. Pass, with "
            "the Left key.",
        ),
        LessonStep("roll-again", "Blue chooses."),
        LessonStep("bite", "Blue rolled on and has nothing to place, so is bitten."),
    ],
    "Your tail is taken up to give you five dice again. An end-cap gains a row but stops your "
    "snake for good, so save it for the last round.",
)
