"""The lesson on Snakes."""

from knotdice.core.messages import msg
from knotdice.table.lesson import Lesson, LessonStep, place
from knotdice.ui.bindings.in_force import key_of

LESSON = Lesson(
    2,
    "││┼┬┼│┼┼┬┬┼┼┬┬",
    [
        LessonStep(
            "roll",
            msg(
                "Crawl as far to the right as you can in six rounds. Everyone rolls at once: press {key}.",
                key=key_of("space"),
            ),
        ),
        place(4, 0, "─", msg("Chains and corners go on the front of your snake. You must add at least one.")),
        place(
            5,
            0,
            "─",
            msg("Add the other too. Dice in front of your token are red, because a bite would take them."),
        ),
        LessonStep("place .*", msg("Blue has one chain.")),
        LessonStep(
            "pass",
            msg(
                "Now each chooses in secret. Passing keeps your gain, and rolling on risks it. Pass, with "
                "the {key} key.",
                key=key_of("left"),
            ),
        ),
        LessonStep("roll-again", msg("Blue chooses.")),
        LessonStep("bite", msg("Blue rolled on and has nothing to place, so is bitten.")),
    ],
    msg(
        "Your tail is taken up to give you five dice again. An end-cap gains a row but stops your "
        "snake for good, so save it for the last round."
    ),
)
