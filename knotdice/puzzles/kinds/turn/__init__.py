"""Turn: the dice are turned where they stand, until they are one complete design."""

from functools import partial
from typing import TYPE_CHECKING

from knotdice.core.messages import msg, msg_in
from knotdice.puzzles.kinds.turn import making
from knotdice.puzzles.kinds.turn.rules import TurnPuzzle, TurnPuzzleRules
from knotdice.puzzles.logic.grading import NEEDS, rate_by_reasoning
from knotdice.puzzles.logic.hints import next_deduction
from knotdice.puzzles.logic.puzzle import count_answers
from knotdice.puzzles.making.outlines import OUTLINE_NAMES
from knotdice.puzzles.spec import BookPlan, BuildMaker, PuzzleSpec
from knotdice.puzzles.words import KindWords, as_saved
from knotdice.ui.bindings.in_force import for_the_device, key_of

if TYPE_CHECKING:
    from knotdice.puzzles.play.presenter import PuzzlePresenter


def _presenter() -> "type[PuzzlePresenter]":
    from knotdice.puzzles.kinds.turn.scene import TurnPuzzlePresenter

    return TurnPuzzlePresenter


_OPENER = msg("How to turn")
_WORDS = KindWords(
    title=msg_in("a kind of puzzle", "Turn"),
    name=msg_in("a kind of puzzle", "turn"),
    aim=msg("Turn each die where it stands"),
    how=for_the_device(
        msg(
            "Turn the dice into one closed knot. Click turns a die, right-click turns it back, "
            "and Shift-click pins it."
        ),
        msg("Turn the dice into one closed knot. Tap a die, and again to turn it. The bar pins it."),
        pad=msg(
            "Turn the dice into one closed knot. Move to a die: {turn} turns it, and {pin} pins it.",
            turn=key_of("r"),
            pin=key_of("space"),
        ),
    ),
    needs=NEEDS,
    titles=(_OPENER, *OUTLINE_NAMES),
    notes={
        1: for_the_device(
            msg(
                "Click a die to turn it, or right-click to turn it back. Join every open side to "
                "another: none may point off the edge."
            ),
            msg(
                "Tap a die, and again to turn it. Join every open side to another: none may point off "
                "the edge."
            ),
            pad=msg(
                "Move to a die, and press {turn} to turn it. Join every open side to another: none may "
                "point off the edge.",
                turn=key_of("r"),
            ),
        ),
        2: msg(
            "Work inwards from the rim, and pin each die that you are sure of. "
            "Some dice need two neighbours to settle them."
        ),
        3: msg("The knot must be all in one piece. Two end-caps never face each other."),
        4: msg(
            "When nothing is forced, suppose that one side is open, and follow it for a few dice "
            "with the pencil. If it fails, wipe it: that side is closed."
        ),
    },
    reworded={"When nothing is forced, suppose that one side is open, and follow it for a few dice.": 4},
)
SPEC = PuzzleSpec(
    puzzle=TurnPuzzle,
    rules=TurnPuzzleRules,
    words=_WORDS,
    solve=count_answers,
    rate=partial(rate_by_reasoning, measure=making.measure),
    make=making.make,
    hint=partial(next_deduction, msg("Only one way of turning it is left.")),
    presenter=_presenter,
    dice_counts=making.dice_counts,
    from_build=BuildMaker(making.suits, making.from_build),
    book=BookPlan({"title": as_saved(_OPENER), "board": ["╭┤╰", "╰┴╮"]}, making.suits_note),
)
