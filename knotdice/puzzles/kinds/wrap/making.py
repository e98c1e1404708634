"""Making wraps, from a block that is wrapped in one loop."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice, product

from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.core.messages import msg_in
from knotdice.puzzles.grades import PuzzleSize
from knotdice.puzzles.kinds.wrap.fitting import is_solved_by_scrolling
from knotdice.puzzles.kinds.wrap.rules import WrapPuzzle
from knotdice.puzzles.logic.grading import (
    HARDEST,
    difficulty_of,
    is_a_slog,
    is_of_grade,
    rate_by_reasoning,
    uses_of,
)
from knotdice.puzzles.logic.guessing import can_be_guessed
from knotdice.puzzles.logic.setting import freed, freed_from_a_build, scrambled, scrambled_if_possible
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.puzzle import BuiltKnot
from knotdice.puzzles.words import as_saved
from knotdice.solver.reasoning import Deduction, Technique
from knotdice.solver.search import Backtracking
from knotdice.solver.solids import wrappings

CUBE, TOWER, BLOCK = msg_in("a stack", "Cube"), msg_in("a stack", "Tower"), msg_in("a stack", "Block")
_BLOCKS = {  # By grade: east, south and up.
    1: ((2, 1, 1), (3, 1, 1), (2, 2, 1), (2, 1, 2), (3, 2, 1), (2, 2, 2)),
    2: ((3, 3, 1), (4, 4, 1), (5, 3, 1)),  # A higher block of this grade is all but always guessed.
    3: ((2, 2, 2), (3, 2, 2), (2, 2, 3), (3, 3, 2)),
    4: ((2, 2, 3), (3, 2, 2), (3, 3, 2), (4, 2, 2), (3, 3, 3)),
    5: ((4, 2, 2), (3, 3, 2), (3, 2, 3), (3, 3, 3)),
}
_LOW_BLOCKS = {  # For grades 1 and 2. A slab has more free dice for its size, and so is less often guessed.
    PuzzleSize.SMALL: (((3, 1, 1), (2, 2, 1), (2, 1, 2)), ((3, 3, 1),)),
    PuzzleSize.MEDIUM: (((3, 2, 1), (2, 2, 2)), ((4, 4, 1), (5, 3, 1))),
    PuzzleSize.LARGE: (((3, 2, 2), (3, 3, 2)), ((5, 4, 1), (6, 3, 1))),
}
_HIGH_BLOCKS = {
    PuzzleSize.SMALL: ((2, 2, 3), (3, 2, 2), (3, 3, 1)),
    PuzzleSize.MEDIUM: ((4, 2, 2), (3, 3, 2), (3, 2, 3)),
    PuzzleSize.LARGE: ((4, 3, 2), (3, 3, 3)),
}
_BLIND_GOES = 100  # Few dice are free, so a lucky go comes soon.
_LAST_BLOCKS = {3: (2, 2, 3), 4: (3, 3, 3), 5: (3, 3, 3)}


def _is_of_grade(steps: Sequence[Deduction], grade: int) -> bool:
    """On a solid, grade 3 is about loops rather than about keeping in one piece."""
    if grade == 3 and not is_a_slog(steps):
        return difficulty_of(steps).grade == grade and uses_of(steps)[Technique.LOOPS] >= 2
    return is_of_grade(steps, grade)


def _blocks(grade: int, size: PuzzleSize) -> Sequence[tuple[int, ...]]:
    if size is PuzzleSize.USUAL:
        return _BLOCKS[grade]
    return _LOW_BLOCKS[size][grade - 1] if grade <= 2 else _HIGH_BLOCKS[size]


def dice_counts(grade: int, size: PuzzleSize) -> list[int]:
    return [math.prod(block) for block in _blocks(grade, size)]


def make(grade: int, size: PuzzleSize, chance: SeededRandom) -> WrapPuzzle | None:
    return on_a_block(grade, chance.pick(_blocks(grade, size)), chance)


def on_a_block(grade: int, size: tuple[int, ...], chance: SeededRandom) -> WrapPuzzle | None:
    block = dict.fromkeys((Position(*at) for at in product(*map(range, size))), ORIENTATIONS)
    answer = next(wrappings(block, 1, search=Backtracking(chance.below(10**9), 10**8)), None)
    if answer is None:
        return None
    name = CUBE if len(set(size)) == 1 else TOWER if size[2] > max(size[:2]) else BLOCK
    asked = 1 if grade > 2 else None
    whole = WrapPuzzle(answer, frozenset(answer), loops=asked, grade=grade, title=as_saved(name, size))
    puzzle, steps = freed(whole, chance.shuffled(answer), HARDEST[grade], len(answer))
    mixed = scrambled(puzzle, chance) if _is_of_grade(steps, grade) else None
    if not mixed or can_be_guessed(mixed, _BLIND_GOES):
        return None
    return None if grade > 1 and is_solved_by_scrolling(mixed) else mixed


def last_block(grade: int) -> WrapPuzzle | None:
    """The great block that closes a row of the book: the hardest of three."""
    if grade not in _LAST_BLOCKS:
        return None
    made = (on_a_block(grade, _LAST_BLOCKS[grade], SeededRandom(f"book {seed}")) for seed in count())
    return max(islice(filter(None, made), 3), key=lambda puzzle: rate_by_reasoning(puzzle) or ())


def suits_note(puzzle: WrapPuzzle) -> bool:
    return puzzle.grade != 3 or len(list(islice(replace(puzzle, loops=None).answers(), 2))) > 1


def suits(knot: BuiltKnot) -> bool:
    return knot.design is None


def from_build(knot: BuiltKnot, chance: SeededRandom) -> WrapPuzzle | None:
    whole = WrapPuzzle(knot.dice, frozenset(knot.dice), loops=knot.loops)
    return scrambled_if_possible(freed_from_a_build(whole, chance), chance)
