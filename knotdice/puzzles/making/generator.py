"""A new puzzle of any kind and grade. Each is built from its answer, and kept only if it rates as asked."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from knotdice.core.board import Board, Extent
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.core.faces import GLYPHS, OPEN_BITS, turns_of
from knotdice.core.strands import loops
from knotdice.puzzles.grades import HARDEST, looks_ahead, pieced_together, rate, rating_of
from knotdice.puzzles.making.knots import Loom, blemishes
from knotdice.puzzles.making.luck import Luck
from knotdice.puzzles.making.setting import freed, reasoned, scrambled, with_loops_if_needed
from knotdice.puzzles.making.shapes import SHAPES, Shape
from knotdice.puzzles.puzzle import Kind, Puzzle, laid_flat
from knotdice.solver.flat import kind_of
from knotdice.solver.reasoning import Deduction, Technique
from knotdice.solver.search import Backtracking
from knotdice.solver.shift import lanes, shortest_route
from knotdice.solver.solids import wrappings

# All of these are by grade.
_TURN_DICE = {1: range(10, 31), 2: range(16, 37), 3: range(20, 45), 4: range(24, 55), 5: range(30, 60)}
_FILL_DICE = {1: range(8, 21), 2: range(12, 27), 3: range(16, 35), 4: range(18, 41), 5: range(20, 45)}
_INLAND = {1: 0, 2: 3, 3: 6, 4: 10, 5: 14}
_HOLES = {1: range(3, 8), 2: range(6, 11), 3: range(8, 14), 4: range(9, 15), 5: range(11, 18)}
_RECTANGLES = {
    1: ((3, 2), (3, 3), (4, 3)),
    2: ((3, 3), (4, 3), (4, 4)),
    3: ((4, 3), (4, 4), (5, 3), (5, 4)),
    4: ((4, 3), (4, 4), (5, 4), (5, 5)),
    5: ((4, 4), (5, 4), (5, 5)),
}
_BLOCKS = {  # East, south and up.
    1: ((2, 1, 1), (3, 1, 1), (2, 2, 1), (2, 1, 2), (3, 2, 1), (2, 2, 2)),
    2: ((2, 2, 2), (3, 2, 1), (3, 2, 2), (2, 2, 3)),
    3: ((2, 2, 2), (3, 2, 2), (2, 2, 3), (3, 3, 2)),
    4: ((2, 2, 3), (3, 2, 2), (3, 3, 2), (4, 2, 2), (3, 3, 3)),
    5: ((2, 2, 3), (3, 3, 2), (3, 2, 3), (3, 3, 3)),
}
_CLIMB = 60  # The changes that are tried on one design.
_MOST_LOOPS = 3
_MOST_LOOKS = 9


def _is_of_grade(kind: Kind, steps: Sequence[Deduction], grade: int) -> bool:
    """It must need its grade's reasons more than in passing, and must not be a slog."""
    if rating_of(kind, steps).grade != grade or looks_ahead(steps) > _MOST_LOOKS:
        return False
    reasons = Counter(step.reason for step in steps)
    if grade == 2:
        pieced = pieced_together(steps) // 2 if kind is Kind.TURN else 0
        return pieced + reasons[Technique.SIDES] + reasons[Technique.COUNTING] >= 2
    if grade == 3:
        return reasons[Technique.LOOPS] >= 2 if kind is Kind.WRAP else reasons[Technique.CONNECTED] >= 1
    return True


def _shape(sizes: range, inland: int, luck: Luck) -> Shape:
    return luck.pick([shape for shape in SHAPES if len(shape.cells) in sizes and shape.inland >= inland])


def _designs(loom: Loom, grade: int, luck: Luck) -> Iterator[Board]:
    """Nearly every design is easy to turn, so this climbs to those that simpler reasons leave unsolved."""
    if grade <= 2:
        yield loom.handsome(4)
        return
    cuts, best = loom.cuts(0.3), -math.inf
    for _ in range(_CLIMB):
        changed = cuts ^ {luck.below(len(loom.alike)) for _ in range(1 + luck.below(2))}
        if design := loom.design(changed):
            reasoner, is_solved = reasoned(Puzzle(Kind.TURN, laid_flat(design)), HARDEST[grade - 1])
            if (height := reasoner.doubtful + len(reasoner.steps) / 8 - blemishes(design)) >= best - 1:
                cuts, best = changed, height
            if not is_solved:
                yield design


def _turn(grade: int, luck: Luck) -> Puzzle | None:
    shape = _shape(_TURN_DICE[grade], _INLAND[grade], luck)
    for design in _designs(Loom(shape, luck), grade, luck):
        if (count := len(loops(design))) <= _MOST_LOOPS:
            asked = count if grade > 2 else None
            puzzle = Puzzle(Kind.TURN, laid_flat(design), loops=asked, grade=grade, title=shape.name)
            reasoner, is_solved = reasoned(puzzle, HARDEST[grade])
            if is_solved and _is_of_grade(Kind.TURN, reasoner.steps, grade):
                return scrambled(with_loops_if_needed(puzzle, reasoner.steps), luck)
    return None


def _fill(grade: int, luck: Luck) -> Puzzle | None:
    shape = _shape(_FILL_DICE[grade], _INLAND[grade] // 2, luck)
    design = Loom(shape, luck).handsome()
    dice, count = laid_flat(design), len(loops(design))
    asked = count if grade > 2 and count == 1 else None
    whole = Puzzle(Kind.FILL, dice, frozenset(dice), hand="", loops=asked, grade=grade, title=shape.name)
    # Holes that lie together make the player think, and lone ones only need matching.
    x, y = luck.pick(shape.cells)
    spread = 100 if grade == 1 else 5
    order = sorted(dice, key=lambda at: abs(at.x - x) + abs(at.z - y) + spread * luck.share())
    order = [at for at in order if at.column not in shape.sharp]
    most = min(luck.pick(_HOLES[grade][1:]), len(dice) * 2 // 3)
    puzzle, steps = freed(whole, order, HARDEST[grade], most)
    if len(set(map(kind_of, puzzle.hand or ""))) < 2:  # There would be nothing to choose.
        return None
    return puzzle if len(puzzle.holes) in _HOLES[grade] and _is_of_grade(Kind.FILL, steps, grade) else None


def pushed_about(design: Board, par: int, luck: Luck) -> Puzzle | None:
    """None if these pushes can be undone in fewer, or if the solver would mend them into another design."""
    extent, glyphs, spare = Extent.of(design), dict(design), luck.pick(GLYPHS)
    for lane in luck.shuffled(lanes(extent.width, extent.height))[:par]:
        spare = luck.pick(turns_of(spare))
        for cell in lane.cells(extent.width, extent.height):
            glyphs[cell], spare = spare, glyphs[cell]
    route = shortest_route(Board(glyphs), spare, most=par, positions=10**8)
    assert route
    if len(route.pushes) < par or any(OPEN_BITS[route.design[at]] != OPEN_BITS[design[at]] for at in design):
        return None
    return Puzzle(Kind.SHIFT, laid_flat(Board(glyphs)), spare=spare, par=par)


def _shift(grade: int, luck: Luck) -> Puzzle | None:
    width, height = luck.pick(_RECTANGLES[grade])
    cells = tuple((x, y) for y in range(height) for x in range(width))
    corners = product((0, width - 1), (0, height - 1)) if luck.share() < 0.5 else ()
    design = Loom(Shape("", cells, frozenset(corners)), luck).handsome(2)
    title = f"{'Tile' if width == height else 'Panel'}, {width} × {height}"
    return (puzzle := pushed_about(design, grade, luck)) and replace(puzzle, grade=grade, title=title)


def wrapped_block(grade: int, luck: Luck, size: tuple[int, ...] = ()) -> Puzzle | None:
    size = size or luck.pick(_BLOCKS[grade])
    block = dict.fromkeys((Position(*at) for at in product(*map(range, size))), ORIENTATIONS)
    answer = next(wrappings(block, 1, search=Backtracking(luck.below(10**9), 10**8)), None)
    if answer is None:
        return None
    name = "Cube" if len(set(size)) == 1 else "Tower" if size[2] > max(size[:2]) else "Block"
    title = f"{name}, {' × '.join(map(str, size))}"
    whole = Puzzle(
        Kind.WRAP, answer, frozenset(answer), loops=1 if grade > 2 else None, grade=grade, title=title
    )
    puzzle, steps = freed(whole, luck.shuffled(answer), HARDEST[grade], len(answer))
    return scrambled(puzzle, luck) if _is_of_grade(Kind.WRAP, steps, grade) else None


_MAKERS: dict[Kind, Callable[[int, Luck], Puzzle | None]] = {
    Kind.TURN: _turn,
    Kind.FILL: _fill,
    Kind.SHIFT: _shift,
    Kind.WRAP: wrapped_block,
}


def generate(kind: Kind, grade: int, seed: int) -> Puzzle:
    luck = Luck(f"{kind} {grade} {seed}")
    while True:
        if (puzzle := _MAKERS[kind](grade, luck)) and (rating := rate(puzzle)) and rating.grade == grade:
            return puzzle
