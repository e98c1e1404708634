"""How hard a puzzle is, by the reasoning that it needs."""

from collections import Counter
from collections.abc import Callable, Sequence

from knotdice.core.messages import msg
from knotdice.puzzles.grades import GRADES, Difficulty
from knotdice.puzzles.logic.puzzle import LogicPuzzle
from knotdice.solver.reasoning import Deduction, Reasoner, Technique

# The hardest technique that each grade may need.
HARDEST = {
    1: Technique.NEIGHBOURS,
    2: Technique.COUNTING,
    3: Technique.LOOPS,
    4: Technique.LOOKING_AHEAD,
    5: Technique.LOOKING_FAR,
}
NEEDS = {
    1: msg("The rim and the nearest neighbour tell you all."),
    2: msg("Put clues together."),
    3: msg("Keep the knot in one piece, and mind its loops."),
    4: msg("Look a few dice ahead."),
    5: msg("Look far ahead, or often."),
}
_EFFORT = {
    Technique.RIM: 1,
    Technique.NEIGHBOURS: 1,
    Technique.SIDES: 3,
    Technique.COUNTING: 5,
    Technique.CONNECTED: 10,
    Technique.LOOPS: 15,
}
_EFFORT_TO_FOLLOW = 8  # For each die, in looking ahead.
_FEW_LOOKS, _MOST_LOOKS = 2, 9
_MOST_GLANCES = 5  # At the one piece or the loops, in grade 3. With more it would outdo grade 4.


def _looks_ahead(steps: Sequence[Deduction]) -> int:
    return sum(step.reason >= Technique.LOOKING_AHEAD for step in steps)


def uses_of(steps: Sequence[Deduction]) -> Counter[Technique]:
    return Counter(step.reason for step in steps)


def difficulty_of(steps: Sequence[Deduction]) -> Difficulty:
    hardest = max((step.reason for step in steps), default=Technique.RIM)
    grade = next(grade for grade in GRADES if hardest <= HARDEST[grade])
    effort = sum(_EFFORT.get(step.reason) or _EFFORT_TO_FOLLOW * len(step.because) for step in steps)
    return Difficulty(GRADES[-1] if _looks_ahead(steps) > _FEW_LOOKS else grade, effort)


def is_a_slog(steps: Sequence[Deduction]) -> bool:
    uses, looks = uses_of(steps), _looks_ahead(steps)
    return looks > _MOST_LOOKS or (
        not looks and uses[Technique.CONNECTED] + uses[Technique.LOOPS] > _MOST_GLANCES
    )


def is_of_grade(steps: Sequence[Deduction], grade: int) -> bool:
    """It must need its grade's techniques more than in passing, and must not be a slog."""
    if difficulty_of(steps).grade != grade or is_a_slog(steps):
        return False
    uses = uses_of(steps)
    if grade == 2:
        return uses[Technique.SIDES] + uses[Technique.COUNTING] >= 2
    return grade != 3 or uses[Technique.CONNECTED] >= 1


def rate_by_reasoning(
    puzzle: LogicPuzzle, measure: Callable[[Sequence[Deduction]], Difficulty] = difficulty_of
) -> Difficulty | None:
    """None if reasoning reaches no answer, as when there are several."""
    problem = puzzle.problem()
    return measure(reasoner.steps) if problem and (reasoner := Reasoner(problem)).run() else None


def steps_of(puzzle: LogicPuzzle) -> Sequence[Deduction]:
    """Of a puzzle that has an answer."""
    problem = puzzle.problem()
    assert problem
    (reasoner := Reasoner(problem)).run()
    return reasoner.steps
