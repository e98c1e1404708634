"""The lesson on Kells: The Book, and the one on the dice themselves, which borrows its loose rules."""

from knotdice.core.messages import msg
from knotdice.table.lesson import DRAW, Lesson, LessonStep, clash, drawn_and_placed, faces_of, place

_PAGE = ("╭┬┬┬╮", "├┼┼┼╯", "╰┴┴╯.")

LESSON = Lesson(
    1,
    faces_of(_PAGE) + "╵╵│┬",
    [
        LessonStep(
            "draw",
            msg("Turns go as in Kells, but a page may hold several knots. This one has one already. Roll."),
        ),
        place(
            5,
            0,
            "╷",
            msg("Here a die need only touch another, without a clash. Start a new knot with an end-cap."),
        ),
        DRAW,
        place(
            5,
            1,
            "╵",
            msg("Close it with the other end-cap. A tiny knot scores nothing, but it saves its dice."),
        ),
        LessonStep(
            r"discard \d+",
            msg(
                "Discards cannot lose this game, but the die is gone for good. "
                "Pick one, and discard it with D."
            ),
        ),
        LessonStep("place .*", msg("Place the last die anywhere. That ends the page.")),
        LessonStep(
            "next-round",
            msg(
                "Each closed knot scores. Only their dice go on, and the dull one leaves. Press Space for "
                "the next page."
            ),
        ),
    ],
    msg(
        "Play on until the dice run out, or finish after any page to have it bound. The comma key leafs back."
    ),
    drawn_and_placed(_PAGE),
)

BASICS_LESSON = Lesson(
    1,
    "╰┬╵╰╰┼│",
    [
        LessonStep(
            "draw",
            msg(
                "Every die has the same six faces, shown on the right. Press Space, or click the bag, to "
                "roll one."
            ),
        ),
        place(
            0,
            0,
            "╭",
            msg(
                "Pick the starred die, with a click or Tab. Turn it to match this picture, with R or a "
                "right-click. Then click the starred space, or press Enter."
            ),
        ),
        LessonStep("draw", msg("A path runs out at each open side, marked by a gold bead. Roll again.")),
        place(
            1,
            0,
            "┬",
            msg(
                "Two dice join where open side meets open side. Join the branch on the right. Only the "
                "turns that fit are offered."
            ),
        ),
        DRAW,
        place(2, 0, "╴", msg("An end-cap has one open side, so it ends a path. Cap the path on the right.")),
        DRAW,
        clash(
            "╮",
            msg(
                "This would be a clash. At the red cross, a path runs into the new die's closed side. "
                "Most games forbid that, so such a turn is never offered."
            ),
        ),
        place(
            0,
            1,
            "╰",
            msg("Turned like this, the same corner joins the path and clashes with nothing. Add it."),
        ),
        DRAW,
        place(1, 1, "╯", msg("Two open ends lead to one space. A corner there joins both.")),
    ],
    msg("No end is open, so the knot is complete. Follow the light: each strand weaves over, under, over."),
    title=msg("The dice"),
)
