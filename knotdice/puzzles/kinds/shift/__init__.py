"""Shift: a spare die is pushed into the rows and columns of a rectangle, in the fewest pushes."""

from typing import TYPE_CHECKING

from knotdice.core.messages import msg, msg_in
from knotdice.puzzles.kinds.shift import making, solving
from knotdice.puzzles.kinds.shift.hints import next_push
from knotdice.puzzles.kinds.shift.rules import ShiftPuzzle, ShiftRules
from knotdice.puzzles.spec import BookPlan, BuildMaker, PuzzleSpec
from knotdice.puzzles.words import KindWords, as_saved
from knotdice.ui.bindings.in_force import for_the_device, key_of

if TYPE_CHECKING:
    from knotdice.puzzles.play.presenter import PuzzlePresenter


def _presenter() -> "type[PuzzlePresenter]":
    from knotdice.puzzles.kinds.shift.scene import ShiftPresenter

    return ShiftPresenter


_OPENER = msg("How to shift")
_WORDS = KindWords(
    title=msg_in("a kind of puzzle", "Shift"),
    name=msg_in("a kind of puzzle", "shift"),
    aim=msg("Push the rows into place"),
    how=for_the_device(
        msg(
            "Make one closed knot in the fewest pushes. Right-click turns the spare, and an arrow "
            "pushes it in."
        ),
        msg("Make one closed knot in the fewest pushes. The bar turns the spare, and an arrow pushes it in."),
        pad=msg(
            "Make one closed knot in the fewest pushes. {turn} turns the spare. Move to an arrow, and "
            "{push} pushes it in.",
            turn=key_of("r"),
            push=key_of("enter"),
        ),
    ),
    needs={
        1: msg("One push or two, to a knot that is shown."),
        2: msg("Two pushes or three, to a knot that is shown."),
        3: msg("Three pushes or four, to a knot that is shown."),
        4: msg("Four pushes or five. A hint shows the knot."),
        5: msg("Five pushes or six. A hint shows the knot."),
    },
    titles=(_OPENER, making.SQUARE, making.OBLONG),
    notes={
        1: for_the_device(
            msg(
                "The top row is one place out. Right-click to turn the spare die until it would fit "
                "the top left corner, then click the arrow on its left to push it in."
            ),
            msg(
                "The top row is one place out. With the bar, turn the spare die until it would fit "
                "the top left corner, then tap the arrow on its left to push it in."
            ),
            pad=msg(
                "The top row is one place out. With {turn}, turn the spare die until it would fit the top "
                "left corner. Move it to the left of that row, and press {push}.",
                turn=key_of("r"),
                push=key_of("enter"),
            ),
        ),
        2: msg("The die that falls out goes in next. Which one does the knot need, and where is it now?"),
        3: msg("A push moves the dice of every line that it crosses. Which must come last?"),
    },
    reworded={
        "The top row is one place out. Right-click to turn the spare die until it would fit the top left "
        "corner, then click the arrow there to push it in.": 1
    },
)
SPEC = PuzzleSpec(
    puzzle=ShiftPuzzle,
    rules=ShiftRules,
    words=_WORDS,
    solve=solving.solve,
    rate=solving.rate,
    make=making.make,
    hint=next_push,
    presenter=_presenter,
    dice_counts=making.dice_counts,
    from_build=BuildMaker(making.suits, making.from_build),
    book=BookPlan(
        {"title": as_saved(_OPENER), "par": 1, "board": ["┬╮╷", "╰┴╯"], "spare": "╮"}, making.suits_note
    ),
)
