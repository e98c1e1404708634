"""Wrap: the dice of a stack are turned and tipped where they stand, until the solid is wrapped."""

from functools import partial
from typing import TYPE_CHECKING

from knotdice.core.messages import msg, msg_in
from knotdice.puzzles.kinds.wrap import making
from knotdice.puzzles.kinds.wrap.rules import WrapPuzzle, WrapRules
from knotdice.puzzles.logic.grading import NEEDS, rate_by_reasoning
from knotdice.puzzles.logic.hints import next_deduction
from knotdice.puzzles.logic.puzzle import count_answers
from knotdice.puzzles.spec import BookPlan, BuildMaker, PuzzleSpec
from knotdice.puzzles.words import KindWords, as_saved
from knotdice.ui.bindings.in_force import for_the_device, key_of

if TYPE_CHECKING:
    from knotdice.puzzles.play.presenter import PuzzlePresenter


def _presenter() -> "type[PuzzlePresenter]":
    from knotdice.puzzles.kinds.wrap.scene import WrapPresenter

    return WrapPresenter


_OPENER = msg("How to wrap")
_OPENING_DICE = [
    {"x": 0, "z": 0, "level": 0, "orientation": 16, "fixed": True},
    {"x": 1, "z": 0, "level": 0, "orientation": 0},
]
_WORDS = KindWords(
    title=msg_in("a kind of puzzle", "Wrap"),
    name=msg_in("a kind of puzzle", "wrap"),
    aim=msg("Join up every side of a block"),
    how=for_the_device(
        msg(
            "Leave no clash on any side. Click a face of a bright die to turn it, drag to tip it, "
            "or scroll through the ways that it fits."
        ),
        msg(
            "Leave no clash on any side. Tap a face of a bright die. The bar turns it, or brings "
            "up the next face."
        ),
        pad=msg(
            "Leave no clash on any side. Move to a face of a bright die: {turn} turns it, and {face} "
            "brings up the next face.",
            turn=key_of("r"),
            face=key_of("tab"),
        ),
    ),
    needs=NEEDS
    | {
        1: msg("The fixed dice tell you all."),
        2: msg("Put clues together, from all the faces of a die."),
        3: msg("Mind the loops."),
    },
    titles=(_OPENER, making.CUBE, making.TOWER, making.BLOCK),
    notes={
        1: for_the_device(
            msg(
                "The dark die is fixed. Click a face of the other to turn it, and drag to tip it, "
                "until no cross is left. Or scroll on it to try the ways that it fits."
            ),
            msg(
                "The dark die is fixed. Tap a face of the other. With the bar, turn it or bring up "
                "the next face, until no cross is left."
            ),
            pad=msg(
                "The dark die is fixed. Move to a face of the other. Turn it with {turn}, or bring up the "
                "next face with {face}, until no clash is left.",
                turn=key_of("r"),
                face=key_of("tab"),
            ),
        ),
        2: msg("A die's faces come as a set. When you are sure of one, it tells you about the others."),
        3: msg("Several ways have no clash, but only one is a single loop. Loops light up as they close."),
    },
    reworded={
        "The dark die is fixed. Click a face of the other to turn it, and drag or scroll on it to tip it, "
        "until no cross is left.": 1
    },
)
SPEC = PuzzleSpec(
    puzzle=WrapPuzzle,
    rules=WrapRules,
    words=_WORDS,
    solve=count_answers,
    rate=rate_by_reasoning,
    make=making.make,
    hint=partial(next_deduction, msg("Only one way for the die to lie is left.")),
    presenter=_presenter,
    dice_counts=making.dice_counts,
    from_build=BuildMaker(making.suits, making.from_build),
    book=BookPlan({"title": as_saved(_OPENER), "dice": _OPENING_DICE}, making.suits_note, making.last_block),
)
