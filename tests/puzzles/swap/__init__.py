"""A throwaway kind of puzzle, to show what a new one costs: this folder, and one registration."""

from knotdice.core.messages import msg
from knotdice.puzzles.spec import BuildMaker, PuzzleSpec
from knotdice.puzzles.words import KindWords
from tests.puzzles.swap import solving
from tests.puzzles.swap.rules import SwapPuzzle, SwapRules


def _presenter():
    from tests.puzzles.swap.scene import SwapPresenter

    return SwapPresenter


SPEC = PuzzleSpec(
    puzzle=SwapPuzzle,
    rules=SwapRules,
    words=KindWords(msg("Swap"), msg("swap"), msg("Trade places"), msg("Click two dice to swap them.")),
    solve=solving.solve,
    rate=solving.rate,
    make=solving.make,
    hint=solving.hint,
    presenter=_presenter,
    from_build=BuildMaker(solving.suits, solving.from_build),
)
