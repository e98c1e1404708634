"""The lesson on Distance."""

from knotdice.table.lesson import DRAW, Lesson, Step, place

LESSON = Lesson(
    2,
    "┼┬┼",
    [
        Step("draw", "Your two children start together, and you want them far apart. Roll a die."),
        place(
            0,
            -1,
            "┼",
            "Place it so that a strand from one of your children runs over it. Only such spaces are lit.",
        ),
        Step("travel .*", "Point at each lit space to see the journey along the strand, then choose one."),
        Step(
            "draw",
            "Your score is the shortest chain of dice between your children. Now it is blue's turn.",
        ),
        Step("place .*"),
        Step("travel .*"),
        DRAW,
        Step("place .*", "Place it. In this game a die may clash with its neighbours."),
        Step(
            "travel .*",
            "A child that lands on a rival's child bounces on, by any strand. Choose a journey.",
        ),
    ],
    "Play until the pool is empty, then again with the other player starting. The higher total wins.",
)
