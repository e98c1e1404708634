"""The lesson on Minarets."""

from knotdice.core.messages import msg
from knotdice.table.lesson import Lesson, LessonStep
from knotdice.ui.bindings.in_force import for_the_device, key_of

LESSON = Lesson(
    3,
    "│┼╰┬┌" * 3,
    [
        LessonStep(
            "build 7 0 0,0 │",
            msg(
                "You build on the two sites that your yellow carpets touch, with others' dice. Stand "
                "blue's chain on the first. Open to the table, it is a foundation: 1 point."
            ),
        ),
        LessonStep(
            "build 1 0 0,-1 │",
            msg("Whoever you take from moves next. Each open side that joins nothing costs 1 point."),
        ),
        LessonStep(
            r"build \d+ 0 0,-2 ╷",
            for_the_device(
                msg(
                    "Blue took from you. An end-cap that points up is a minaret: 1 point for each die "
                    "below it. Point at the top of the tower to see the scores change, and crown it."
                ),
                msg(
                    "Blue took from you. An end-cap that points up is a minaret: 1 point for each die "
                    "below it. Tap the top of the tower to see the scores change, and again to crown it."
                ),
                pad=msg(
                    "An end-cap that points up is a minaret: 1 point for each die below it. Pick one with "
                    "{pick}, move to the top of the tower, and press {place}.",
                    pick=key_of("tab"),
                    place=key_of("enter"),
                ),
            ),
        ),
    ],
    msg(
        "The tallest building gains 5, and the widest 2. You score only the worse of your two, so "
        "look after both."
    ),
)
