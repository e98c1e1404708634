"""Making fills."""

from knotdice.core.strands import loops
from knotdice.puzzles.grades import PuzzleSize
from knotdice.puzzles.kinds.fill.rules import FillPuzzle
from knotdice.puzzles.logic.grading import HARDEST, is_of_grade, steps_of
from knotdice.puzzles.logic.guessing import can_be_guessed
from knotdice.puzzles.logic.setting import freed, freed_from_a_build
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.making.designs import LAST_SYMMETRICAL_GRADE, DesignMaker, gives_itself_away
from knotdice.puzzles.making.outlines import INLAND, PuzzleOutline, outlines_for
from knotdice.puzzles.puzzle import BuiltKnot, laid_flat
from knotdice.solver.flat import kind_of
from knotdice.solver.reasoning import Technique

# Both are by grade.
_DICE = {1: range(8, 21), 2: range(12, 27), 3: range(16, 35), 4: range(18, 41), 5: range(20, 45)}
_GAPS = {1: range(3, 8), 2: range(6, 11), 3: range(8, 14), 4: range(9, 15), 5: range(11, 18)}
_MORE_GAPS = {PuzzleSize.SMALL: -2, PuzzleSize.LARGE: 3}


def _outlines(grade: int, size: PuzzleSize) -> list[PuzzleOutline]:
    return outlines_for(_DICE[grade], size, INLAND[grade] // 2)


def dice_counts(grade: int, size: PuzzleSize) -> list[int]:
    return [len(each.cells) for each in _outlines(grade, size)]


def make(grade: int, size: PuzzleSize, chance: SeededRandom) -> FillPuzzle | None:
    outline = chance.pick(_outlines(grade, size))
    design = DesignMaker(outline, chance, grade <= LAST_SYMMETRICAL_GRADE).handsome()
    if gives_itself_away(design, grade):
        return None
    dice, count = laid_flat(design), len(loops(design))
    asked = count if grade > 2 and count == 1 else None
    whole = FillPuzzle(dice, frozenset(dice), hand="", loops=asked, grade=grade, title=outline.name)
    # Gaps that lie together make the player think, and lone ones only need matching.
    x, y = chance.pick(outline.cells)
    spread = 100 if grade == 1 else 5
    order = sorted(dice, key=lambda at: abs(at.x - x) + abs(at.z - y) + spread * chance.share())
    order = [at for at in order if at.column not in outline.sharp]
    most = min(chance.pick(_GAPS[grade][1:]) + _MORE_GAPS.get(size, 0), len(dice) * 2 // 3)
    puzzle, steps = freed(whole, order, HARDEST[grade], most)
    if len(set(map(kind_of, puzzle.hand or ""))) < 2:  # There would be nothing to choose.
        return None
    is_hard_enough = len(puzzle.gaps) >= _GAPS[grade].start and is_of_grade(steps, grade)
    return puzzle if is_hard_enough and not can_be_guessed(puzzle) else None


def suits_note(puzzle: FillPuzzle) -> bool:
    steps = steps_of(puzzle)
    if puzzle.grade == 2:
        return any(step.reason is Technique.COUNTING for step in steps)
    if puzzle.grade == 3:
        return any(step.reason is Technique.CONNECTED and step.is_open for step in steps)
    return puzzle.grade != 4 or any(step.snag is Technique.COUNTING for step in steps)


def suits(knot: BuiltKnot) -> bool:
    return knot.design is not None


def from_build(knot: BuiltKnot, chance: SeededRandom) -> FillPuzzle:
    return freed_from_a_build(FillPuzzle(knot.dice, frozenset(knot.dice), hand="", loops=knot.loops), chance)
