"""The lesson on Knot So Fast Too."""

from knotdice.core.messages import msg
from knotdice.table.lesson import Lesson, LessonStep

LESSON = Lesson(
    3,
    "┼┤╭┴╯┬├╰╮" + "╭─╮││╯─╰╵",
    [
        LessonStep(
            "place .*",
            msg(
                "Two race at a time, with nine dice each. With the keys below your mat, Choose a die. "
                "Next fit goes through the ways that it fits. Place one."
            ),
        ),
        LessonStep(
            "call",
            msg(
                "Close one knot with all nine. Undo takes a die back, and Roll rerolls your tray. The last "
                "die calls “Knot Done!” by itself."
            ),
        ),
    ],
    msg(
        "One point. Pairs take turns, and a leader takes one die from the rival for each point of "
        "the lead. Lead with five or more to win."
    ),
)
