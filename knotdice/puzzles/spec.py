"""All that the program needs to know of a kind of puzzle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from knotdice.core.messages import Message, msg, sentences
from knotdice.jobs.stopping import stop_if_unwanted
from knotdice.puzzles.grades import Difficulty, PuzzleSize
from knotdice.puzzles.hint import HintStep, PuzzleHint
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.puzzle import BuiltKnot, Fields, Puzzle
from knotdice.puzzles.rules import PuzzleGame, PuzzleState
from knotdice.puzzles.solution import Solution
from knotdice.puzzles.words import KindWords
from knotdice.solver.search import GaveUpError

if TYPE_CHECKING:
    from knotdice.puzzles.play.presenter import PuzzlePresenter

P = TypeVar("P", bound=Puzzle)


class BuildMaker(NamedTuple):
    """The way in which a kind makes a puzzle from a build."""

    suits: Callable[[BuiltKnot], bool]
    make: Callable[[BuiltKnot, SeededRandom], Puzzle | None]  # May assume that it suits.


class BookPlan(NamedTuple):
    """What `scripts/make_puzzles.py` sets among the generated puzzles of a kind."""

    opener: Fields  # The first of grade 1, which teaches the kind.
    suits_note: Callable[[Any], bool]  # Whether the note of a puzzle's grade is a help with it.
    closer: Callable[[int], Puzzle | None] | None = None  # The last of a grade, if that has its own.


@dataclass(frozen=True)
class PuzzleSpec(Generic[P]):
    """One kind of puzzle. It is sent to the second process, so its hooks must pickle: no lambdas.

    `solve`, `rate` and `hint` may raise GaveUpError.
    """

    puzzle: type[P]  # With its id and its file's fields.
    rules: type[PuzzleGame]
    words: KindWords
    solve: Callable[[P, int], Solution]  # It stops counting answers at the number.
    rate: Callable[[P], Difficulty | None]  # None if it is not fair, as when it has several answers.
    make: Callable[[int, PuzzleSize, SeededRandom], P | None]  # One try at a grade.
    hint: Callable[[PuzzleState, int | None], PuzzleHint | None]  # Given any par. None with no answer.
    presenter: Callable[[], "type[PuzzlePresenter]"]  # It imports the interface, so it waits until wanted.
    dice_counts: Callable[[int, PuzzleSize], Sequence[int]] | None = None  # That `make` may give.
    from_build: BuildMaker | None = None
    book: BookPlan | None = None

    @property
    def id(self) -> str:
        return self.puzzle.kind

    def generate(self, grade: int, seed: int, size: PuzzleSize = PuzzleSize.USUAL) -> P:
        """Each try is built from its answer, and kept only if it rates as asked."""
        chance = SeededRandom(f"{self.id} {grade} {seed}")
        while True:
            stop_if_unwanted()
            puzzle = self.make(grade, size, chance)
            if puzzle and (difficulty := self.rate(puzzle)) and difficulty.grade == grade:
                return puzzle

    def solution_of(self, puzzle: P) -> Solution | Message | None:
        """If it has none, what to tell the player, if anything."""
        try:
            solution = self.solve(puzzle, 1)
        except GaveUpError:
            return msg("This puzzle is beyond the solver, so it has no par.") if puzzle.has_par else None
        return solution if solution.dice else msg("This puzzle has no answer.")

    def advise(self, state: PuzzleState, par: int | None) -> PuzzleHint:
        """May assume that it is not solved. It can take a second or two, so it is for a job."""
        try:
            hint = self.hint(state, par)
        except GaveUpError:
            advice = (
                msg("Undo some moves, or restart, and ask again.")
                if state.dice != PuzzleState.start(state.puzzle).dice
                else None
            )
            text = sentences(msg("The answer is too far off to see from here."), advice)
            return PuzzleHint((HintStep(text),))
        return hint or PuzzleHint((HintStep(msg("This puzzle has no answer.")),))
