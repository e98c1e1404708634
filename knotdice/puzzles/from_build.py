"""A player's own knot as a puzzle to give away."""

from dataclasses import replace
from typing import Any

from knotdice.core.board import Board, Extent
from knotdice.core.build import MAX_DICE, Build
from knotdice.core.errors import KnotDiceError
from knotdice.core.knot_faces import design_in
from knotdice.core.messages import msg, msg_n
from knotdice.core.solid import Solid
from knotdice.core.strands import loops
from knotdice.puzzles.fields import MAX_SIDE
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.puzzle import BuiltKnot, Puzzle, laid_flat
from knotdice.puzzles.registry import KINDS
from knotdice.puzzles.rules import PuzzleState
from knotdice.puzzles.spec import PuzzleSpec
from knotdice.solver import flat


def _design(build: Build) -> Board | None:
    """Lying or standing, from 0, 0."""
    layer = design_in(build)
    if not layer or not layer.board.is_complete:
        return None
    left, top, _, _ = Extent.of(layer.board)
    return Board(((x - left, y - top), layer.board[x, y]) for x, y in sorted(layer.board))


def _check_size(build: Build, extent: Extent, most: int) -> None:
    if build.dice > most:
        raise KnotDiceError(
            msg_n(
                "Such a puzzle holds up to {count} die, and this build has {has:,}",
                "Such a puzzle holds up to {count} dice, and this build has {has:,}",
                most,
                has=build.dice,
            )
        )
    if extent.longest > MAX_SIDE:
        raise KnotDiceError(
            msg_n(
                "The dice are too far apart for a puzzle: they span {count:,} cell, and the limit is {limit}",
                "The dice are too far apart for a puzzle: they span {count:,} cells, "
                "and the limit is {limit}",
                extent.longest,
                limit=MAX_SIDE,
            )
        )


def _knot_of(build: Build) -> BuiltKnot:
    if design := _design(build):
        _check_size(build, Extent.of(design), flat.MAX_DICE)
        return BuiltKnot(laid_flat(design), design, len(loops(design)))
    if build.dice > 1 and (solid := Solid.of(build)).is_wrapped:
        _check_size(build, Extent.of(build.columns), MAX_DICE)
        return BuiltKnot(solid.dice, None, len(solid.loops))
    raise KnotDiceError(msg("A puzzle needs one complete design, or a stack that is wrapped with no clash"))


def kinds_for(build: Build) -> list[PuzzleSpec[Any]]:
    """Raises KnotDiceError if it can be no puzzle."""
    knot = _knot_of(build)
    return [spec for spec in KINDS.values() if spec.from_build and spec.from_build.suits(knot)]


def puzzle_from(build: Build, spec: PuzzleSpec[Any], title: str, seed: int) -> Puzzle:
    """Of one of `kinds_for` the build, with one answer or a proved par. It may take seconds."""
    assert spec.from_build
    puzzle = spec.from_build.make(_knot_of(build), SeededRandom(f"build {seed}"))
    if not puzzle or not (difficulty := spec.rate(puzzle)):
        raise KnotDiceError(
            msg("This build makes no {kind} puzzle with just one answer.", kind=spec.words.name)
        )
    return replace(puzzle, grade=difficulty.grade, title=title)


def build_of(state: PuzzleState) -> Build:
    """The other way: a puzzle's dice, just as they lie. Raises KnotDiceError if they are too many."""
    dice = state.orientations
    return Build.of(dice.items(), is_glued=any(at.level and at.below not in dice for at in dice))
