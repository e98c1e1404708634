"""Setting a puzzle from its answer: freeing dice while it stays fair, and then mixing them up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, showing, shown
from knotdice.core.faces import turns_of
from knotdice.puzzles.logic.grading import HARDEST
from knotdice.puzzles.logic.puzzle import LogicPuzzle
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.solver.reasoning import Deduction, Reasoner, Technique

L = TypeVar("L", bound=LogicPuzzle)
HARDEST_FROM_A_BUILD = HARDEST[3]
_MOST_FREE_FROM_A_BUILD, _SCRAMBLES = 18, 20


def reasoned(puzzle: LogicPuzzle, hardest: Technique) -> tuple[Reasoner, bool]:
    """Of a puzzle that has an answer. Also gives whether the reasoning reached it."""
    problem = puzzle.problem()
    assert problem
    reasoner = Reasoner(problem)
    return reasoner, reasoner.run(hardest)


def with_loops_if_needed(puzzle: L, steps: Iterable[Deduction]) -> L:
    return puzzle if any(step.snag is Technique.LOOPS for step in steps) else replace(puzzle, loops=None)


def freed(
    whole: L, order: Iterable[Position], hardest: Technique, most: int
) -> tuple[L, Sequence[Deduction]]:
    """From a puzzle that is all fixed, free each die in turn that leaves it within reach of a technique."""
    puzzle, steps = whole, list[Deduction]()
    for at in order:
        if len(whole.fixed) - len(puzzle.fixed) == most:
            break
        if not whole.views[at]:
            continue
        reasoner, is_solved = reasoned(looser := puzzle.with_free(at), hardest)
        if is_solved:
            puzzle, steps = looser, reasoner.steps
    return with_loops_if_needed(puzzle, steps), steps


def freed_from_a_build(whole: L, chance: SeededRandom) -> L:
    return freed(whole, chance.shuffled(whole.places), HARDEST_FROM_A_BUILD, _MOST_FREE_FROM_A_BUILD)[0]


def scrambled(solved: L, chance: SeededRandom) -> L | None:
    """None if it comes out still solved. A few flat dice are left right, or to be wrong would be a clue."""
    dice = dict(solved.dice)
    for at in (at for at in solved.places if at not in solved.fixed):
        ways = ORIENTATIONS if solved.takes_any_face else [*map(showing, turns_of(shown(dice[at])))]
        wrong = [each for each in ways if not solved.is_like(at, each, solved.dice[at])]
        dice[at] = chance.pick(wrong if wrong and (solved.is_solid or chance.share() < 0.5) else ways)
    is_mixed = any(not solved.is_like(at, dice[at], solved.dice[at]) for at in dice)
    return replace(solved, dice=dice) if is_mixed else None


def scrambled_if_possible(solved: L, chance: SeededRandom) -> L | None:
    """For an answer that cannot be changed for another, so it has many tries."""
    return next(filter(None, (scrambled(solved, chance) for _ in range(_SCRAMBLES))), None)
