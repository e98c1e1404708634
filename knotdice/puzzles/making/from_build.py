"""A player's own knot as a puzzle to give away."""

from dataclasses import replace

from knotdice.core.board import Board, Extent
from knotdice.core.build import MAX_DICE, Build
from knotdice.core.errors import KnotDiceError
from knotdice.core.judging import design_in
from knotdice.core.solid import Solid
from knotdice.core.strands import loops
from knotdice.puzzles.files import MAX_SIDE
from knotdice.puzzles.grades import HARDEST, rate
from knotdice.puzzles.making.generator import pushed_about
from knotdice.puzzles.making.luck import Luck
from knotdice.puzzles.making.setting import freed, reasoned, scrambled, with_loops_if_needed
from knotdice.puzzles.puzzle import Kind, Puzzle, laid_flat
from knotdice.solver import flat
from knotdice.solver.problem import is_settled

_HARDEST_GRADE, _MOST_FREE, _PAR, _TRIES = 3, 18, 3, 20


def _design(build: Build) -> Board | None:
    """Lying or standing, from 0, 0."""
    layer = design_in(build)
    if not layer or not layer.board.is_complete:
        return None
    left, top, _, _ = Extent.of(layer.board)
    return Board(((x - left, y - top), layer.board[x, y]) for x, y in sorted(layer.board))


def _check_size(build: Build, extent: Extent, most: int) -> None:
    if build.dice > most:
        raise KnotDiceError(f"Such a puzzle holds up to {most} dice, and this build has {build.dice:,}")
    if extent.longest > MAX_SIDE:
        raise KnotDiceError(
            f"The dice are too far apart for a puzzle: they span {extent.longest:,} cells, "
            f"and the limit is {MAX_SIDE}"
        )


def kinds_for(build: Build) -> list[Kind]:
    """Raises KnotDiceError if it can be no puzzle."""
    if design := _design(build):
        _check_size(build, extent := Extent.of(design), flat.MAX_DICE)
        return [Kind.TURN, Kind.FILL] + [Kind.SHIFT] * (len(design) == extent.width * extent.height)
    if build.dice > 1 and Solid.of(build).is_wrapped:
        _check_size(build, Extent.of(build.stacks), MAX_DICE)
        return [Kind.WRAP]
    raise KnotDiceError("A puzzle needs one complete design, or a stack that is wrapped with no clash")


def _turn(whole: Puzzle, luck: Luck) -> Puzzle:
    """Every die may turn, but for as few as must be fixed to leave one answer."""
    puzzle = replace(whole, fixed=frozenset())
    while True:
        reasoner, is_solved = reasoned(puzzle, HARDEST[_HARDEST_GRADE])
        if is_solved:
            return with_loops_if_needed(puzzle, reasoner.steps)
        doubtful = [at for at, left in zip(puzzle.places, reasoner.left, strict=True) if not is_settled(left)]
        puzzle = replace(puzzle, fixed=puzzle.fixed | {luck.pick(doubtful)})


def puzzle_from(build: Build, kind: Kind, title: str, seed: int) -> Puzzle:
    """Of one of `kinds_for` the build, with one answer or a proved par. It may take seconds."""
    luck, design = Luck(f"build {seed}"), _design(build)
    puzzle: Puzzle | None
    if design and kind is Kind.SHIFT:
        tries = (pushed_about(design, par, luck) for par in range(_PAR, 0, -1) for _ in range(_TRIES))
        puzzle = next(filter(None, tries), None)
    else:
        dice = laid_flat(design) if design else Solid.of(build).dice
        count = len(loops(design) if design else Solid(dice).loops)
        whole = Puzzle(kind, dice, frozenset(dice), hand="" if kind is Kind.FILL else None, loops=count)
        if kind is Kind.TURN:
            puzzle = _turn(whole, luck)
        else:
            puzzle, _ = freed(whole, luck.shuffled(whole.places), HARDEST[_HARDEST_GRADE], _MOST_FREE)
        if kind is not Kind.FILL:
            puzzle = next(filter(None, (scrambled(mixing, luck) for mixing in [puzzle] * _TRIES)), None)
    if not puzzle or not (rating := rate(puzzle)):
        raise KnotDiceError(f"This build makes no {kind} puzzle with just one answer.")
    return replace(puzzle, grade=rating.grade, title=title)
