"""The lesson on Kells: The Book, and the one on the dice themselves, which borrows its loose rules."""

from knotdice.core.messages import msg
from knotdice.table.lesson import DRAW, Lesson, LessonStep, clash, drawn_and_placed, faces_of, place
from knotdice.ui.bindings.in_force import for_the_device, key_of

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
                "Discards cannot lose this game, but the die is gone for good. Pick one, and discard it "
                "with {key}.",
                key=key_of("d"),
            ),
        ),
        LessonStep("place .*", msg("Place the last die anywhere. That ends the page.")),
        LessonStep(
            "next-round",
            msg(
                "Each closed knot scores. Only their dice go on, and the dull one leaves. Press {key} for "
                "the next page.",
                key=key_of("space"),
            ),
        ),
    ],
    msg(
        "Play on until the dice run out, or finish after any page to have it bound. The comma key leafs back."
    ),
    drawn_and_placed(_PAGE),
)

_ROLL = LessonStep("draw")  # It makes itself.

BASICS_LESSON = Lesson(
    1,
    "╰┬╵╰╰┼│",
    [
        LessonStep(
            "draw",
            msg(
                "Every die has these six faces. Press {key}, or click the bag, to roll one.",
                key=key_of("space"),
            ),
        ),
        place(
            0,
            0,
            "╭",
            for_the_device(
                msg(
                    "Click the starred die, or press {pick}. Turn it to match this picture, with {turn} or a "
                    "right-click. Then click the starred space, or press {place}.",
                    pick=key_of("tab"),
                    turn=key_of("r"),
                    place=key_of("enter"),
                ),
                msg(
                    "Tap the starred die. Tap {turn} in the bar until it matches this picture. Then tap the "
                    "starred space.",
                    turn=key_of("r"),
                ),
                pad=msg(
                    "Press {pick} to pick the starred die, and {turn} until it matches this picture. Then "
                    "press {place}.",
                    pick=key_of("tab"),
                    turn=key_of("r"),
                    place=key_of("enter"),
                ),
            ),
        ),
        _ROLL,
        place(
            1,
            0,
            "┬",
            for_the_device(
                msg("A gold bead marks each open side. Dice join where open meets open: add the branch."),
                pad=msg(
                    "A gold bead marks each open side. Dice join where open meets open: pick the branch, and "
                    "move it to the star with the direction pad."
                ),
            ),
        ),
        _ROLL,
        place(2, 0, "╴", msg("An end-cap has one open side, so it ends a path. Cap the path on the right.")),
        _ROLL,
        clash("╮", msg("This would be a clash: at the red cross, a path runs into a closed side.")),
        place(0, 1, "╰", msg("Turned like this, the same corner joins the path. Add it.")),
        _ROLL,
        place(1, 1, "╯", msg("Two open ends lead to one space. A corner there joins both.")),
    ],
    msg("No end is open, so the knot is complete. Follow the light: each strand weaves over, under, over."),
    title=msg("The dice"),
)
