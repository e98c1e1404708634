"""The lesson on Osbox."""

from knotdice.table.lesson import Lesson, Step

LESSON = Lesson(
    2,
    "",
    [
        Step(
            "push W 0 ╴",
            "Nothing is rolled here. Choose this face in the panel, and push it in at the marked arrow.",
        ),
        Step("push S 3 │", "Blue pushes from the other two sides."),
        Step(
            "push W 0 [╭┌]",
            "A push moves the dice in front of it along. Push a corner in behind your end-cap.",
        ),
        Step("push S 3 ┼", "A full row or column cannot be pushed."),
        Step(
            "push W 1 ╵",
            "A loop scores if it spans two rows and two columns. Close this one with an end-cap.",
        ),
    ],
    "One point for each die, and they leave the grid. Anyone may close any loop, so leave "
    "none for your rival. A full grid ends the game.",
)
