"""The lesson on Kells: The Abbey."""

from knotdice.core.messages import msg
from knotdice.table.lesson import DRAW, Lesson, LessonStep, place
from knotdice.ui.bindings.in_force import key_of

LESSON = Lesson(
    1,
    "┼┬╵└││",
    [
        LessonStep(
            "draw",
            msg(
                "Together you stack dice into a wall. A die offers its four sides, shown on the right, "
                "and not its top. Each turn starts with a roll: press {key}.",
                key=key_of("space"),
            ),
        ),
        place(
            0,
            0,
            "╰",
            msg(
                "Pick the first die, and spin it with {key} until this side is in front. It never tips "
                "over. No path may run down into the table.",
                key=key_of("r"),
            ),
        ),
        DRAW,
        place(1, 0, "╯", msg("Set the next corner beside it.")),
        DRAW,
        place(0, -1, "╭", msg("A die rests on the table or on another die. Build upwards.")),
        DRAW,
        place(1, -1, "╮", msg("Close the knot.")),
    ],
    msg(
        "When all dice are played, each closed knot scores its dice less its length. Only those "
        "dice go on to the next wall. At last the walls make one abbey, to walk inside."
    ),
)
