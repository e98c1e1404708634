"""Mend: the dice are spun and tipped where they lie, to close the knot in the fewest moves."""

from typing import TYPE_CHECKING

from knotdice.core.messages import msg, msg_in
from knotdice.puzzles.kinds.mend import making, solving
from knotdice.puzzles.kinds.mend.hints import next_mend
from knotdice.puzzles.kinds.mend.rules import MendPuzzle, MendRules
from knotdice.puzzles.making.outlines import OUTLINE_NAMES
from knotdice.puzzles.spec import BookPlan, BuildMaker, PuzzleSpec
from knotdice.puzzles.words import KindWords, as_saved
from knotdice.ui.bindings.in_force import for_the_device, key_of

if TYPE_CHECKING:
    from knotdice.puzzles.play.presenter import PuzzlePresenter


def _presenter() -> "type[PuzzlePresenter]":
    from knotdice.puzzles.kinds.mend.scene import MendPresenter

    return MendPresenter


_OPENER = msg("How to mend")
_OPENING_DICE = [
    {"x": at % 3, "z": at // 3, "level": 0, "orientation": orientation}
    for at, orientation in enumerate((9, 23, 19, 17, 12, 19))
]
_WORDS = KindWords(
    title=msg_in("a kind of puzzle", "Mend"),
    name=msg_in("a kind of puzzle", "mend"),
    aim=msg("Spin and tip, in the fewest moves"),
    how=for_the_device(
        msg("Close the knot in the fewest moves. Click a die to spin it, or an arrow at its edge to tip it."),
        pad=msg(
            "Close the knot in the fewest moves. Move to a die: {spin} spins it, {look} shows each "
            "tip, and {tip} makes that tip.",
            spin=key_of("r"),
            look=key_of("tab"),
            tip=key_of("enter"),
        ),
    ),
    needs={
        1: msg("One move or two."),
        2: msg("Three moves or four, and not always the plainest."),
        3: msg("Five moves or six. Think of the whole cube."),
        4: msg("Seven moves or eight. Plan before you touch a die."),
        5: msg("Nine moves or more. Plan the whole knot first."),
    },
    titles=(_OPENER, *OUTLINE_NAMES),
    notes={
        1: for_the_device(
            msg(
                "Each cross is a loose end. The bottom right die has the right face, turned the wrong way: "
                "click its middle to spin it."
            ),
            pad=msg(
                "Loose ends are marked in red. The bottom right die has the right face, turned the wrong "
                "way: move to it, and press {spin}.",
                spin=key_of("r"),
            ),
        ),
        2: msg("Where two dice clash, either may give way. See what one tip of each would bring up."),
        3: msg("A spin changes what each tip brings up. Some dice are worth two moves."),
        4: msg("Pencil the knot that you mean to make, and count its moves before you make any."),
    },
)
SPEC = PuzzleSpec(
    puzzle=MendPuzzle,
    rules=MendRules,
    words=_WORDS,
    solve=solving.solve,
    rate=solving.rate,
    make=making.make,
    hint=next_mend,
    presenter=_presenter,
    dice_counts=making.dice_counts,
    from_build=BuildMaker(making.suits, making.from_build),
    book=BookPlan({"title": as_saved(_OPENER), "par": 2, "dice": _OPENING_DICE}, making.suits_note),
)
