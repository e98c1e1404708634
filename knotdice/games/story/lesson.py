"""The lesson on Knot the Whole Story."""

from knotdice.core.messages import msg
from knotdice.table.lesson import Lesson, LessonStep, place
from knotdice.ui.bindings.in_force import key_of

LESSON = Lesson(
    2,
    "│╰┼╵┬┌│╰┬╰│┼╵┌╰│",
    [
        place(
            1,
            0,
            "─",
            msg(
                "You tell one tale together, a part for each die. Say it begins: “A crow found a key.” "
                "Join a chain, which simply carries the tale on."
            ),
        ),
        place(
            2,
            0,
            "┤",
            msg(
                "“It flew off to find the lock.” Blue adds a branch, which is a choice: “It could try the "
                "castle, or the mill.”"
            ),
        ),
        LessonStep(
            "roll-dice .*",
            msg(
                "You may first roll any of your dice, once. Press {key}, mark some, and press {key} again.",
                key=key_of("space"),
            ),
        ),
        LessonStep(
            "place .*",
            msg(
                "Each die joins the latest one. A corner is a twist, a crossing opens everything up, and "
                "an end-cap ties a thread off. Place any."
            ),
        ),
    ],
    msg(
        "In a real game each die prompts its teller. The tale ends when the dice run out, or when "
        "all agree to close the last path."
    ),
)
