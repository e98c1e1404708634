"""The hint for any state of any puzzle."""

from knotdice.puzzles.hints.deductions import next_deduction
from knotdice.puzzles.hints.hint import Hint, Pointing
from knotdice.puzzles.hints.pushes import next_push
from knotdice.puzzles.puzzle import Kind
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.search import GaveUpError


def advise(state: PuzzleState, par: int | None) -> Hint:
    """May assume that it is not solved. It can take a second or two, so it is not for the window's thread."""
    try:
        hint = next_push(state, par) if state.puzzle.kind is Kind.SHIFT else next_deduction(state)
    except GaveUpError:
        advice = " Undo some moves, or restart, and ask again." if state.moves else ""
        return Hint((Pointing(f"The answer is too far off to see from here.{advice}"),))
    return hint or Hint((Pointing("This puzzle has no answer."),))
