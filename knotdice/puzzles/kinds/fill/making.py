"""Making fills."""

from knotdice.core.strands import loops
from knotdice.puzzles.kinds.fill.rules import FillPuzzle
from knotdice.puzzles.logic.grading import HARDEST, is_of_grade
from knotdice.puzzles.logic.setting import freed, freed_from_a_build
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.making.designs import DesignMaker
from knotdice.puzzles.making.outlines import INLAND, pick_outline
from knotdice.puzzles.puzzle import BuiltKnot, laid_flat
from knotdice.solver.flat import kind_of

# Both are by grade.
_DICE = {1: range(8, 21), 2: range(12, 27), 3: range(16, 35), 4: range(18, 41), 5: range(20, 45)}
_GAPS = {1: range(3, 8), 2: range(6, 11), 3: range(8, 14), 4: range(9, 15), 5: range(11, 18)}


def make(grade: int, chance: SeededRandom) -> FillPuzzle | None:
    outline = pick_outline(_DICE[grade], INLAND[grade] // 2, chance)
    design = DesignMaker(outline, chance).handsome()
    dice, count = laid_flat(design), len(loops(design))
    asked = count if grade > 2 and count == 1 else None
    whole = FillPuzzle(dice, frozenset(dice), hand="", loops=asked, grade=grade, title=outline.name)
    # Gaps that lie together make the player think, and lone ones only need matching.
    x, y = chance.pick(outline.cells)
    spread = 100 if grade == 1 else 5
    order = sorted(dice, key=lambda at: abs(at.x - x) + abs(at.z - y) + spread * chance.share())
    order = [at for at in order if at.column not in outline.sharp]
    most = min(chance.pick(_GAPS[grade][1:]), len(dice) * 2 // 3)
    puzzle, steps = freed(whole, order, HARDEST[grade], most)
    if len(set(map(kind_of, puzzle.hand or ""))) < 2:  # There would be nothing to choose.
        return None
    return puzzle if len(puzzle.gaps) in _GAPS[grade] and is_of_grade(steps, grade) else None


def suits(knot: BuiltKnot) -> bool:
    return knot.design is not None


def from_build(knot: BuiltKnot, chance: SeededRandom) -> FillPuzzle:
    return freed_from_a_build(FillPuzzle(knot.dice, frozenset(knot.dice), hand="", loops=knot.loops), chance)
