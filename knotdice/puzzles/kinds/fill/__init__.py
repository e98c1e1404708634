"""Fill: a hand of dice is set into the gaps of an outline, to make one complete design."""

from functools import partial
from typing import TYPE_CHECKING

from knotdice.core.messages import msg, msg_in
from knotdice.puzzles.kinds.fill import making
from knotdice.puzzles.kinds.fill.rules import FillPuzzle, FillRules
from knotdice.puzzles.kinds.fill.solving import solve
from knotdice.puzzles.logic.grading import NEEDS, rate_by_reasoning
from knotdice.puzzles.logic.hints import next_deduction
from knotdice.puzzles.making.outlines import OUTLINE_NAMES
from knotdice.puzzles.spec import BookPlan, BuildMaker, PuzzleSpec
from knotdice.puzzles.words import KindWords, as_saved
from knotdice.ui.bindings.in_force import for_the_device, key_of

if TYPE_CHECKING:
    from knotdice.puzzles.play.presenter import PuzzlePresenter


def _presenter() -> "type[PuzzlePresenter]":
    from knotdice.puzzles.kinds.fill.scene import FillPresenter

    return FillPresenter


_OPENER = msg("How to fill")
_WORDS = KindWords(
    title=msg_in("a kind of puzzle", "Fill"),
    name=msg_in("a kind of puzzle", "fill"),
    aim=msg("Set the dice into the gaps"),
    how=for_the_device(
        msg(
            "Fill the gaps to make one closed knot. Choose a die and click a gap. Click again to "
            "turn it, or drag it away."
        ),
        msg("Fill the gaps to make one closed knot. Tap a die, and then a gap twice. Another tap turns it."),
        pad=msg(
            "Fill the gaps to make one closed knot. Move to a gap: {face} chooses a die, and {place} "
            "places it, then turns it.",
            face=key_of("tab"),
            place=key_of("enter"),
        ),
    ),
    needs=NEEDS | {2: msg("Put clues together, and count the faces.")},
    titles=(_OPENER, *OUTLINE_NAMES),
    notes={
        1: for_the_device(
            msg(
                "Choose a die in the tray, and click the gap that it fits. The neighbours show which sides "
                "of a gap must be open."
            ),
            pad=msg(
                "Move to a gap. {face} chooses a die, and {place} places it. The neighbours show which "
                "sides of a gap must be open.",
                face=key_of("tab"),
                place=key_of("enter"),
            ),
        ),
        2: msg("Count the tray. When a face is used up, no other gap can have it."),
        3: msg("Leave no part of the knot cut off. Where only one way out is left, it must be open."),
        4: msg("When nothing is forced, suppose a side open or closed, and see if the tray runs short."),
    },
    reworded={"When nothing is forced, suppose that one side is open, and see if the tray runs short.": 4},
)
SPEC = PuzzleSpec(
    puzzle=FillPuzzle,
    rules=FillRules,
    words=_WORDS,
    solve=solve,
    rate=rate_by_reasoning,
    make=making.make,
    hint=partial(next_deduction, msg("That leaves one face, in one turn.")),
    presenter=_presenter,
    dice_counts=making.dice_counts,
    from_build=BuildMaker(making.suits, making.from_build),
    book=BookPlan(
        {"title": as_saved(_OPENER), "board": ["╭?┬╮", "├┼?┤", "╰┴┴?"], "hand": "╰┬┼"}, making.suits_note
    ),
)
