"""The lesson on Kells."""

from knotdice.core.messages import msg
from knotdice.table.lesson import Lesson, LessonStep, drawn_and_placed, faces_of, place
from knotdice.ui.bindings.in_force import key_of

_KNOT = ("╭┬┬┬╮", "├┼┼┼┤", "├┼┴┴.")

LESSON = Lesson(
    1,
    faces_of(_KNOT) + "╯╰┼─╯",
    [
        LessonStep(
            "draw",
            msg(
                "You all build one knot, and must close it with 16 dice or more. This one is nearly done. "
                "Each turn starts with a roll: press {key}.",
                key=key_of("space"),
            ),
        ),
        place(
            4,
            2,
            "╯",
            msg("Then place any die from your hand. It must join the knot. Close the corner on the right."),
        ),
        LessonStep("draw", msg("Roll the last die of the pool.")),
        LessonStep(
            "discard 1",
            msg(
                "This crossing would only open more ends. Pick it and discard it with {key}. You may do "
                "so twice: a third discard loses.",
                key=key_of("d"),
            ),
        ),
        place(0, 3, "╰", msg("The pool is empty, so there is no roll to start with. Place the corner.")),
        LessonStep(
            r"reroll \d+",
            msg(
                "The chain cannot close the knot. With an empty pool you may reroll one die a turn: press "
                "{key}.",
                key=key_of("space"),
            ),
        ),
        place(1, 3, "╯", msg("A corner! Close the knot.")),
    ],
    msg("You won. The score is the 17 dice less the knot's length of 5, so keep your knots compact."),
    drawn_and_placed(_KNOT),
)
