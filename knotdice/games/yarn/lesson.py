"""The lesson on A Celtic Yarn."""

from knotdice.table.lesson import Lesson, Step

LESSON = Lesson(
    2,
    (0, 0, 6, 0, 4, 0, 0, 0, 0, 2, 1, 1, 3, 0, 0, 1, 0, 1, *"┼╵╮"),
    [
        Step(
            "roll",
            "You want one strand over four dice, leaving on two different sides, on top at both ends. "
            "You may reroll your die first: press Space.",
        ),
        Step(
            "push W 0 ╮",
            "Push in from a side with your tokens. Turn the corner with R to match this picture, and "
            "click the marked arrow. You keep the die that falls out.",
        ),
        Step(
            "push N 2 ╵",
            "Blue pushes from the other two sides. You can point at any strand to follow it.",
        ),
        Step(
            "push W 0 ─",
            "Push the chain in at the same place. It carries the corner on to the column of chains.",
        ),
    ],
    "That strand crosses four dice, and lies on top where it leaves at both ends. Whoever makes one wins.",
)
