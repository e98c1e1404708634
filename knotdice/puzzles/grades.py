"""How hard a puzzle is, by the reasoning that it needs."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from knotdice.puzzles.puzzle import GRADES, Kind, Puzzle
from knotdice.puzzles.solving import problem_of, solve
from knotdice.solver.reasoning import Deduction, Reasoner, Technique
from knotdice.solver.shift import lanes

NAMES = dict(zip(GRADES, ("Novice", "Apprentice", "Scribe", "Illuminator", "Master"), strict=True))
# The hardest reason that each grade may need.
HARDEST = dict(
    zip(
        GRADES,
        (
            Technique.NEIGHBOURS,
            Technique.COUNTING,
            Technique.LOOPS,
            Technique.LOOKING_AHEAD,
            Technique.LOOKING_FAR,
        ),
        strict=True,
    )
)
_EFFORT = {
    Technique.RIM: 1,
    Technique.NEIGHBOURS: 1,
    Technique.SIDES: 3,
    Technique.COUNTING: 5,
    Technique.CONNECTED: 10,
    Technique.LOOPS: 15,
}
_EFFORT_TO_FOLLOW = 8  # For each die, in looking ahead.
_FEW_LOOKS = 2


class Rating(NamedTuple):
    grade: int
    effort: int  # It puts the puzzles of one kind and grade in order.


def looks_ahead(steps: Sequence[Deduction]) -> int:
    return sum(step.reason >= Technique.LOOKING_AHEAD for step in steps)


def pieced_together(steps: Sequence[Deduction]) -> int:
    """How many dice no one neighbour settles."""
    clues = Counter(die for step in steps if step.reason is Technique.NEIGHBOURS for die in step.left)
    return sum(count > 1 for count in clues.values())


def rating_of(kind: Kind, steps: Sequence[Deduction]) -> Rating:
    hardest = max((step.reason for step in steps), default=Technique.RIM)
    grade = next(grade for grade in GRADES if hardest <= HARDEST[grade])
    if grade == 1 and kind is Kind.TURN and pieced_together(steps):
        grade = 2
    elif looks_ahead(steps) > _FEW_LOOKS:
        grade = 5
    effort = sum(_EFFORT.get(step.reason) or _EFFORT_TO_FOLLOW * len(step.because) for step in steps)
    return Rating(grade, effort)


def rate(puzzle: Puzzle) -> Rating | None:
    """None if reasoning reaches no answer, as when there are several. May raise GaveUpError for a shift.

    A shift is all looking ahead: its grade is its par, and each push is a choice among all its lanes.
    """
    if puzzle.kind is Kind.SHIFT:
        if not (pushes := solve(puzzle).pushes):
            return None
        choices = len(lanes(puzzle.extent.width, puzzle.extent.height))
        return Rating(min(len(pushes), GRADES[-1]), choices * sum(range(len(pushes) + 1)))
    problem = problem_of(puzzle)
    return (
        rating_of(puzzle.kind, reasoner.steps) if problem and (reasoner := Reasoner(problem)).run() else None
    )
