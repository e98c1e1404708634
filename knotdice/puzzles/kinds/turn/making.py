"""Making and grading turns."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from knotdice.core.board import Board, around
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.strands import loops
from knotdice.puzzles.grades import Difficulty, PuzzleSize
from knotdice.puzzles.kinds.turn.rules import TurnPuzzle
from knotdice.puzzles.logic.grading import HARDEST, difficulty_of, is_of_grade, steps_of, uses_of
from knotdice.puzzles.logic.guessing import can_be_guessed
from knotdice.puzzles.logic.setting import (
    HARDEST_FROM_A_BUILD,
    reasoned,
    scrambled,
    scrambled_if_possible,
    with_loops_if_needed,
)
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.making.designs import LAST_SYMMETRICAL_GRADE, DesignMaker, blemishes, gives_itself_away
from knotdice.puzzles.making.outlines import INLAND, PuzzleOutline, outlines_for
from knotdice.puzzles.puzzle import BuiltKnot, laid_flat, top_faces
from knotdice.solver.flat import KINDS, kind_of
from knotdice.solver.problem import is_settled
from knotdice.solver.reasoning import Deduction, Reasoner, Technique

_DICE = {
    1: range(10, 31),
    2: range(16, 37),
    3: range(20, 45),
    4: range(24, 55),
    5: range(30, 60),
}  # By grade.
_CLIMB = {3: 120, 4: 120, 5: 400}  # By grade: the changes that are tried on one design.
_COST_OF_A_CUT = 0.9  # It keeps the weave close.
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
    plait = TurnPuzzle(laid_flat(maker.design(frozenset()) or Board()))
    shape = plait.problem()  # Most of a problem is its shape, which is worked out once.
    assert shape
    for _ in range(_CLIMB[grade]):
        changed = cuts ^ {chance.below(len(maker.alike)) for _ in range(1 + chance.below(2))}
        if design := maker.design(changed):
            reasoner = Reasoner(shape.allowing([KINDS[kind_of(design[at.column])] for at in plait.places]))
            is_solved = reasoner.run(HARDEST[grade - 1])
            height = (
                reasoner.doubtful
                + len(reasoner.steps) / 8
                - blemishes(design)
                - _COST_OF_A_CUT * len(changed)
            )
            if height >= best - 1:
                cuts, best = changed, height
            if not is_solved:
                yield design


def _outlines(grade: int, size: PuzzleSize) -> list[PuzzleOutline]:
    return outlines_for(_DICE[grade], size, INLAND[grade])


def dice_counts(grade: int, size: PuzzleSize) -> list[int]:
    return [len(each.cells) for each in _outlines(grade, size)]


def make(grade: int, size: PuzzleSize, chance: SeededRandom) -> TurnPuzzle | None:
    outline = chance.pick(_outlines(grade, size))
    for design in _designs(DesignMaker(outline, chance, grade <= LAST_SYMMETRICAL_GRADE), grade, chance):
        if (count := len(loops(design))) <= _MOST_LOOPS:
            asked = count if grade > 2 else None
            puzzle = TurnPuzzle(laid_flat(design), loops=asked, grade=grade, title=outline.name)
            reasoner, is_solved = reasoned(puzzle, HARDEST[grade])
            if is_solved and _is_of_grade(reasoner.steps, grade) and not gives_itself_away(design, grade):
                mixed = scrambled(with_loops_if_needed(puzzle, reasoner.steps), chance)
                if mixed and not can_be_guessed(mixed):
                    return mixed
    return None


def suits_note(puzzle: TurnPuzzle) -> bool:
    if puzzle.grade == 2:
        return _pieced_together(steps_of(puzzle)) > 0
    caps = {cell for cell, glyph in top_faces(puzzle.dice).items() if FACE_OF[glyph] is Face.END_CAP}
    return puzzle.grade != 3 or any(caps.intersection(around(cell)) for cell in caps)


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
