"""Making and grading turns."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from knotdice.core.board import Board
from knotdice.core.strands import loops
from knotdice.puzzles.grades import Difficulty
from knotdice.puzzles.kinds.turn.rules import TurnPuzzle
from knotdice.puzzles.logic.grading import HARDEST, difficulty_of, is_of_grade, uses_of
from knotdice.puzzles.logic.setting import (
    HARDEST_FROM_A_BUILD,
    reasoned,
    scrambled,
    scrambled_if_possible,
    with_loops_if_needed,
)
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.making.designs import DesignMaker, blemishes
from knotdice.puzzles.making.outlines import INLAND, pick_outline
from knotdice.puzzles.puzzle import BuiltKnot, laid_flat
from knotdice.solver.problem import is_settled
from knotdice.solver.reasoning import Deduction, Technique

_DICE = {
    1: range(10, 31),
    2: range(16, 37),
    3: range(20, 45),
    4: range(24, 55),
    5: range(30, 60),
}  # By grade.
_CLIMB = 60  # The changes that are tried on one design.
_MOST_LOOPS = 3


def _pieced_together(steps: Sequence[Deduction]) -> int:
    """How many dice no one neighbour settles."""
    clues = Counter(die for step in steps if step.reason is Technique.NEIGHBOURS for die in step.left)
    return sum(count > 1 for count in clues.values())


def measure(steps: Sequence[Deduction]) -> Difficulty:
    """In grade 1, one neighbour is always enough."""
    usual = difficulty_of(steps)
    return usual._replace(grade=2) if usual.grade == 1 and _pieced_together(steps) else usual


def _is_of_grade(steps: Sequence[Deduction], grade: int) -> bool:
    if measure(steps).grade != grade:
        return False
    if grade == 2:
        uses = uses_of(steps)
        return _pieced_together(steps) // 2 + uses[Technique.SIDES] + uses[Technique.COUNTING] >= 2
    return is_of_grade(steps, grade)


def _designs(maker: DesignMaker, grade: int, chance: SeededRandom) -> Iterator[Board]:
    """Nearly every design is easy to turn, so this hill-climbs to those that need a harder technique."""
    if grade <= 2:
        yield maker.handsome(4)
        return
    cuts, best = maker.cuts(0.3), -math.inf
    for _ in range(_CLIMB):
        changed = cuts ^ {chance.below(len(maker.alike)) for _ in range(1 + chance.below(2))}
        if design := maker.design(changed):
            reasoner, is_solved = reasoned(TurnPuzzle(laid_flat(design)), HARDEST[grade - 1])
            if (height := reasoner.doubtful + len(reasoner.steps) / 8 - blemishes(design)) >= best - 1:
                cuts, best = changed, height
            if not is_solved:
                yield design


def make(grade: int, chance: SeededRandom) -> TurnPuzzle | None:
    outline = pick_outline(_DICE[grade], INLAND[grade], chance)
    for design in _designs(DesignMaker(outline, chance), grade, chance):
        if (count := len(loops(design))) <= _MOST_LOOPS:
            asked = count if grade > 2 else None
            puzzle = TurnPuzzle(laid_flat(design), loops=asked, grade=grade, title=outline.name)
            reasoner, is_solved = reasoned(puzzle, HARDEST[grade])
            if is_solved and _is_of_grade(reasoner.steps, grade):
                return scrambled(with_loops_if_needed(puzzle, reasoner.steps), chance)
    return None


def suits(knot: BuiltKnot) -> bool:
    return knot.design is not None


def from_build(knot: BuiltKnot, chance: SeededRandom) -> TurnPuzzle | None:
    """Every die may turn, but for as few as must be fixed to leave one answer."""
    puzzle = TurnPuzzle(knot.dice, loops=knot.loops)
    while True:
        reasoner, is_solved = reasoned(puzzle, HARDEST_FROM_A_BUILD)
        if is_solved:
            return scrambled_if_possible(with_loops_if_needed(puzzle, reasoner.steps), chance)
        doubtful = [at for at, left in zip(puzzle.places, reasoner.left, strict=True) if not is_settled(left)]
        puzzle = replace(puzzle, fixed=puzzle.fixed | {chance.pick(doubtful)})
