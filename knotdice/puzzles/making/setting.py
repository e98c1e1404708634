"""Setting a puzzle from its answer: freeing dice while it stays fair, and then mixing them up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, showing, shown
from knotdice.core.faces import GLYPHS, turns_of
from knotdice.puzzles.making.luck import Luck
from knotdice.puzzles.puzzle import Kind, Puzzle
from knotdice.puzzles.solving import problem_of
from knotdice.solver.reasoning import Deduction, Reasoner, Technique


def reasoned(puzzle: Puzzle, hardest: Technique) -> tuple[Reasoner, bool]:
    """Of a puzzle that has an answer. Also gives whether the reasoning reached it."""
    problem = problem_of(puzzle)
    assert problem
    reasoner = Reasoner(problem)
    return reasoner, reasoner.run(hardest)


def with_loops_if_needed(puzzle: Puzzle, steps: Iterable[Deduction]) -> Puzzle:
    return puzzle if any(step.snag is Technique.LOOPS for step in steps) else replace(puzzle, loops=None)


def _with_free(puzzle: Puzzle, at: Position) -> Puzzle:
    if puzzle.kind is not Kind.FILL:
        return replace(puzzle, fixed=puzzle.fixed - {at})
    dice = dict(puzzle.dice)
    hand = sorted(f"{puzzle.hand}{turns_of(shown(dice.pop(at)))[0]}", key=GLYPHS.index)
    return replace(puzzle, dice=dice, fixed=frozenset(dice), holes=puzzle.holes | {at}, hand="".join(hand))


def freed(
    whole: Puzzle, order: Iterable[Position], hardest: Technique, most: int
) -> tuple[Puzzle, Sequence[Deduction]]:
    """From a puzzle that is all fixed, free each die in turn that leaves it within reach of these reasons."""
    puzzle, steps = whole, list[Deduction]()
    for at in order:
        if len(whole.fixed) - len(puzzle.fixed) == most:
            break
        if puzzle.kind is Kind.WRAP and not puzzle.views[at]:
            continue
        reasoner, is_solved = reasoned(looser := _with_free(puzzle, at), hardest)
        if is_solved:
            puzzle, steps = looser, reasoner.steps
    return with_loops_if_needed(puzzle, steps), steps


def scrambled(solved: Puzzle, luck: Luck) -> Puzzle | None:
    """None if it comes out still solved. A few flat dice are left right, or to be wrong would be a clue."""
    dice = dict(solved.dice)
    for at in (at for at in solved.places if at not in solved.fixed):
        turns = ORIENTATIONS if solved.kind is Kind.WRAP else [*map(showing, turns_of(shown(dice[at])))]
        wrong = [each for each in turns if not solved.is_like(at, each, solved.dice[at])]
        dice[at] = luck.pick(wrong if wrong and (solved.kind is Kind.WRAP or luck.share() < 0.5) else turns)
    is_mixed = any(not solved.is_like(at, dice[at], solved.dice[at]) for at in dice)
    return replace(solved, dice=dice) if is_mixed else None
