"""How long puzzles take to make and to solve, and whether their grades mean anything."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from typing import TypeVar

from stagehand import FRAME, Stagehand

from benchmarks.common import against
from knotdice.core.board import Board
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, shown
from knotdice.core.faces import GLYPHS, turns_of
from knotdice.core.strands import loops
from knotdice.jobs.runner import JobRunner
from knotdice.puzzles import book
from knotdice.puzzles.grades import GRADES, PuzzleSize
from knotdice.puzzles.kinds.fill.rules import FillPuzzle
from knotdice.puzzles.kinds.mend.rules import MendPuzzle
from knotdice.puzzles.kinds.shift.making import pushed_about
from knotdice.puzzles.kinds.shift.rules import ShiftPuzzle
from knotdice.puzzles.kinds.turn.rules import TurnPuzzle
from knotdice.puzzles.kinds.wrap.rules import WrapPuzzle, WrapRules
from knotdice.puzzles.logic.guessing import blind_goes
from knotdice.puzzles.logic.puzzle import LogicPuzzle
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.making.designs import DesignMaker, likeness
from knotdice.puzzles.making.outlines import PuzzleOutline
from knotdice.puzzles.moves import SetDie
from knotdice.puzzles.puzzle import Puzzle, laid_flat, top_faces
from knotdice.puzzles.registry import KINDS, rate, solve
from knotdice.render.gl import windowless_context
from knotdice.solver.search import GaveUpError

T = TypeVar("T")
_SEEDS, _LARGE_SEEDS = 15, 5
_SIZED_SEEDS = 5
_FRESH_GOES = range(1000, 1100)  # Of the blind player: no maker has tried these.


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.process_time()
    return work(), time.process_time() - began


def _guessed(puzzles: Sequence[Puzzle]) -> float | None:
    goes = [won for each in puzzles if isinstance(each, LogicPuzzle) for won in blind_goes(each, _FRESH_GOES)]
    return round(100 * statistics.mean(goes), 1) if goes else None


def _sizes(kind: str) -> dict[str, object]:
    """For each size, the median of its slowest grade."""

    def median(grade: int, size: PuzzleSize) -> float:
        makers = (partial(KINDS[kind].generate, grade, seed, size) for seed in range(_SIZED_SEEDS))
        return statistics.median(_timed(make)[1] for make in makers)

    sizes = (size for size in PuzzleSize if size is not PuzzleSize.USUAL)
    return {f"{size}_seconds": against(max(median(grade, size) for grade in GRADES), 1.0) for size in sizes}


def _grades(kind: str) -> dict[str, object]:
    seconds, efforts, shares, sizes = [], [], [], []
    guessed: list[object] = []
    symmetrical: list[int] = []
    for grade in GRADES:
        made, times = zip(
            *(_timed(partial(KINDS[kind].generate, grade, seed)) for seed in range(_SEEDS)), strict=True
        )
        free = [len(puzzle.places) - len(puzzle.fixed) for puzzle in made]
        effort = [difficulty.effort for difficulty in map(rate, made) if difficulty]
        seconds.append(round(statistics.median(times), 3))
        efforts.append(statistics.median(effort))
        shares.append(
            round(statistics.median(each / dice for each, dice in zip(effort, free, strict=True)), 1)
        )
        guessed.append(_guessed(made))
        designs = [top_faces(solve(puzzle).dice or {}) for puzzle in made if not puzzle.is_solid]
        symmetrical.append(sum(likeness(design) == 1 for design in designs))
        sizes.append(f"{min(free)}-{max(free)}")
    return {
        "free_dice": sizes,
        "median_effort": efforts,
        "median_effort_a_die": shares,
        "effort_rises": all(low < high for low, high in pairwise(efforts)),
        "effort_a_die_rises": all(low < high for low, high in pairwise(shares)),
        "symmetrical": symmetrical,
        "blind_percent": guessed,
        "blind_percent_in_the_book": [_guessed(book.row(kind, grade)) for grade in GRADES],
        "median_seconds": seconds,
        "slowest_median_seconds": against(max(seconds), 1.0),
    }


def _large(seed: int) -> Iterator[Puzzle]:
    """13 by 11, with no symmetry, and with no thought for whether it has one answer."""
    chance = SeededRandom(f"large {seed}")
    maker = DesignMaker(
        PuzzleOutline("", tuple((x, y) for y in range(11) for x in range(13))), chance, is_symmetrical=False
    )
    design = maker.handsome(1)
    dice = laid_flat(design)
    puzzles: list[Puzzle] = [TurnPuzzle(dice)]
    for share in (0.3, 0.6, 1.0):
        gaps = [at for at in dice if chance.share() < share]
        given = {at: dice[at] for at in dice if at not in gaps}
        fill = FillPuzzle(given, frozenset(given), frozenset(gaps))
        puzzles += [fill, replace(fill, hand="".join(shown(dice[at]) for at in gaps))]
    yield from puzzles
    yield from (replace(puzzle, loops=len(loops(design))) for puzzle in puzzles)
    yield from filter(None, [pushed_about(design, 5, chance)])


def _muddled(width: int, height: int, seed: int) -> Puzzle:
    """A shift whose dice were dealt out at random, so that its par is as high as they come."""
    chance, cells = SeededRandom(f"muddled {seed}"), tuple(product(range(width), range(height)))
    design = DesignMaker(PuzzleOutline("", cells), chance, is_symmetrical=False).handsome(1)
    spare, *dice = (
        chance.pick(turns_of(each)) for each in chance.shuffled([*design.values(), chance.pick(GLYPHS)])
    )
    return ShiftPuzzle(laid_flat(Board(zip(cells, dice, strict=True))), spare=spare)


def _free_wraps() -> Iterator[Puzzle]:
    for size in ((13, 11, 1), (13, 1, 11)):
        dice = {Position(*at): ORIENTATIONS[0] for at in product(*map(range, size))}
        yield from (WrapPuzzle(dice, loops=count) for count in (1, 3, 12))


def _muddled_mend(width: int, height: int, seed: int, loops: int | None = None) -> Puzzle:
    chance, cells = SeededRandom(f"mend {seed}"), product(range(width), range(height))
    return MendPuzzle({Position(*cell): chance.pick(ORIENTATIONS) for cell in cells}, loops=loops)


def _reopening() -> float:
    """A wrap of 27 dice, after 2,000 moves."""
    puzzle = book.row("wrap", GRADES[-1])[-1]
    game, at = WrapRules(puzzle), min(set(puzzle.places) - puzzle.fixed)
    moves = [SetDie(at, puzzle.places.index(at), count % len(ORIENTATIONS)) for count in range(2000)]
    return _timed(partial(game.match_after, moves))[1]


def _answered(puzzles: Sequence[Puzzle]) -> dict[str, object]:
    answered, times = zip(*(_timed(partial(_is_answered, puzzle)) for puzzle in puzzles), strict=True)
    return {"puzzles": len(puzzles), "answered": sum(answered), "slowest_seconds": against(max(times), 2.0)}


def _is_answered(puzzle: Puzzle) -> bool:
    try:
        return solve(puzzle).answers > 0
    except GaveUpError:
        return False


def _longest_frame_while_making() -> float:
    """In seconds of the window's own thread, with the worker process started from cold."""
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(windowless_context(), Path(home), jobs=JobRunner())
        hand.router.puzzle_book()
        hand.click("chapter 5")
        hand.click("new wrap")
        contents, frames = hand.scene, []
        while hand.scene is contents:
            began = time.thread_time()
            hand.app.advance(FRAME)
            hand.app.director.paint()
            frames.append(time.thread_time() - began)
            time.sleep(FRAME)
        hand.close()
    return max(frames[:-1])  # The last opens the puzzle.


def puzzles() -> dict[str, object]:
    large = [puzzle for seed in range(_LARGE_SEEDS) for puzzle in _large(seed)]
    return {kind: _grades(kind) | _sizes(kind) for kind in KINDS} | {
        "13 by 11": _answered(large),
        "free wraps of 143 dice": _answered(list(_free_wraps())),
        "muddled shifts, 4 by 3": _answered([_muddled(4, 3, seed) for seed in range(10)]),
        "muddled shifts, 4 by 4": _answered([_muddled(4, 4, seed) for seed in range(10)]),
        "muddled mends, 4 by 3": _answered(
            [_muddled_mend(4, 3, seed, seed % 3 or None) for seed in range(12)]
        ),
        "muddled mends, 6 by 6": _answered([_muddled_mend(6, 6, seed) for seed in range(10)]),
        "muddled mends, 9 by 9": _answered([_muddled_mend(9, 9, seed) for seed in range(5)]),
        "reopening_ms": against(1000 * _reopening(), 100),
        "longest_frame_ms_while_making": against(
            1000 * _longest_frame_while_making(), round(1000 * FRAME, 1)
        ),
    }
