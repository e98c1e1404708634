"""Closing one layer into a complete design. Dice are added only where there is no way without them."""

import time
from collections.abc import Collection, Hashable, Iterator, Mapping
from contextlib import suppress
from random import Random

from knotdice.core.board import Board, Cell, Extent, around, beside
from knotdice.core.build import REACH, Build
from knotdice.core.cube import TOP, showing
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_BITS, SIDES, Face, Glyph
from knotdice.core.knot_faces import Layer
from knotdice.core.messages import Message, msg
from knotdice.core.strands import loops
from knotdice.solver.flat import designs
from knotdice.solver.search import Backtracking, GaveUpError
from knotdice.workbench.finishing.outline import Outline
from knotdice.workbench.finishing.sparing import STEPS_A_TRY, sparing
from knotdice.workbench.finishing.ways import Completion
from knotdice.workbench.mirrors import NO_MIRRORS, Reflection
from knotdice.workbench.shaping import check_room, glyph_with

_SKETCHES, _SKETCHING_SECONDS, _STEPS_A_SKETCH = 40, 0.08, 1_000
_JOINED_SHARE = 0.74  # Of the sides that could be. Fewer looks thin, and more is all plait.


def _pattern(board: Board) -> Hashable:
    return frozenset((cell, OPEN_BITS[glyph]) for cell, glyph in board.items())


def _is_symmetric(board: Board, mirrors: Reflection) -> bool:
    return all(
        OPEN_BITS.get(board.get(mirror.cell(cell), "")) == OPEN_BITS[mirror.glyph(glyph, TOP)]
        for mirror in mirrors.images[:-1]
        for cell, glyph in board.items()
    )


def _symmetry(cells: Collection[Cell]) -> Reflection:
    """The mirrors that an outline has of itself."""
    left, top, right, bottom = Extent.of(cells)
    across, down = Reflection(left + right, None), Reflection(None, top + bottom)
    fits = [all(mirror.cell(cell) in cells for cell in cells) for mirror in (across, down)]
    return Reflection(across.x if fits[0] else None, down.z if fits[1] else None)


class ClosingProblem:
    """The `FinishProblem` of one layer or wall."""

    def __init__(self, build: Build, layer: Layer, in_one_loop: bool, corner: Face) -> None:
        self._build, self._layer, self._corner = build, layer, corner
        self._loops = 1 if in_one_loop else None
        numbers = {at: die.number for at, die in build}
        self._locked = {
            cell: layer.board[cell] for cell, at in layer.positions.items() if numbers[at] in build.locked
        }

    @property
    def terms(self) -> Hashable:
        return (self._layer[:2], frozenset(self._layer.board), frozenset(self._locked.items()), self._loops)

    @property
    def present(self) -> Hashable | None:
        board = self._layer.board
        return _pattern(board) if board.is_complete and self._loops in (None, len(loops(board))) else None

    @property
    def no_way(self) -> Message:
        if self._locked and self._loops:
            return msg("There is no way to close this in one loop round the locked dice. Unlock some.")
        if self._locked:
            return msg("There is no way to close this round the locked dice. Unlock some.")
        if self._loops:
            return msg("There is no way to close this in one loop.")
        return msg("There is no way to close this.")

    def ways(self, search: Backtracking, is_first: bool) -> Iterator[Completion]:
        outline = Outline(self._locked, self._may_add)
        least = self._supported(outline.least(self._layer.board, self._build.most_dice))
        check_room(self._build, self._dice_with(least))
        is_possible = False
        for board in self._boards(least, search, is_first):
            is_possible = True
            yield self._way(board)
        wider = self._supported(outline.wider(least))
        if not is_possible and wider != least and self._dice_with(wider) <= self._build.most_dice:
            yield from map(self._way, self._boards(wider, search, is_first))

    def _dice_with(self, cells: Collection[Cell]) -> int:
        return self._build.dice + len(cells) - len(self._layer.board)

    def _may_add(self, cell: Cell) -> bool:
        at = self._layer.position(cell)
        needs_footing = self._layer.view == TOP and not self._build.is_glued
        has_footing = self._build.height(at.column) == at.level if needs_footing else at.level >= 0
        return has_footing and max(map(abs, at)) <= REACH

    def _supported(self, cells: set[Cell]) -> set[Cell]:
        """In a wall with no glue, a die needs others under it."""
        if self._layer.view == TOP or self._build.is_glued:
            return cells
        return {(x, below) for x, y in cells for below in range(y, 1)}

    def _boards(self, cells: Collection[Cell], search: Backtracking, is_first: bool) -> Iterator[Board]:
        free = sorted(GLYPHS, key=lambda glyph: FACE_OF[glyph] is not self._corner)
        choices = {cell: [self._locked[cell]] if cell in self._locked else free for cell in sorted(cells)}
        if is_first:
            yield from self._nearest_first(choices, search)
            return
        luck, mirrors = Random(search.seed), _symmetry(cells)
        # Symmetry is what makes a knot look meant, so sketches that have it are tried first, for a moment.
        for wanted in dict.fromkeys((mirrors, mirrors._replace(z=None), NO_MIRRORS)):
            until = time.monotonic() + _SKETCHING_SECONDS
            for _ in range(_SKETCHES if wanted != NO_MIRRORS else 1):
                brief = search._replace(seed=luck.randrange(2**30), steps=_STEPS_A_SKETCH)
                with suppress(GaveUpError):
                    like = self._sketch(cells, wanted, luck)
                    if (board := next(designs(choices, self._loops, like=like, search=brief), None)) is None:
                        return
                    if _is_symmetric(board, wanted):
                        yield board
                if time.monotonic() > until:
                    break
        yield from designs(choices, self._loops, search=search)

    def _nearest_first(self, choices: Mapping[Cell, list[Glyph]], search: Backtracking) -> Iterator[Board]:
        like = self._mended(choices) | self._locked
        brief = search._replace(steps=STEPS_A_TRY)

        def changing_only(free: set[Cell]) -> Board | None:
            few = {
                cell: own if cell in free or cell not in like else [like[cell]]
                for cell, own in choices.items()
            }
            with suppress(GaveUpError):
                return next(designs(few, self._loops, like=like, search=brief), None)
            return None

        own = {cell: like.get(cell, "") for cell in choices}
        for at, board in enumerate(designs(choices, self._loops, like=like, search=search)):
            if not at:
                yield Board(sparing(own, board, own.keys() - like.keys(), around, changing_only).items())
            yield board

    def _mended(self, cells: Collection[Cell]) -> dict[Cell, Glyph]:
        """As it lies, with each clash joined, and each end that leads nowhere closed."""
        board = self._layer.board
        return self._glyphs(
            {
                cell: [
                    near in cells
                    and (
                        board.is_open(cell, side)
                        or board.is_open(near, side.opposite)
                        or (cell not in board and near not in board)
                    )
                    for side, near in zip(SIDES, around(cell), strict=True)
                ]
                for cell in cells
            }
        )

    def _sketch(self, cells: Collection[Cell], mirrors: Reflection, luck: Random) -> dict[Cell, Glyph]:
        joins: dict[frozenset[Cell], bool] = {}
        for cell in sorted(cells):
            for near in around(cell):
                if near in cells and frozenset((cell, near)) not in joins:
                    images = (frozenset(map(mirror.cell, (cell, near))) for mirror in mirrors.images)
                    joins.update(dict.fromkeys(images, luck.random() < _JOINED_SHARE))
        return self._glyphs(
            {
                cell: [joins.get(frozenset((cell, beside(cell, side))), False) for side in SIDES]
                for cell in cells
            }
        )

    def _glyphs(self, open_sides: Mapping[Cell, list[bool]]) -> dict[Cell, Glyph]:
        return {
            cell: glyph_with(
                [side for side in SIDES if own[side]], self._corner, self._layer.board.get(cell, "")
            )
            for cell, own in open_sides.items()
            if any(own)
        }

    def _way(self, board: Board) -> Completion:
        orientations = {}
        for cell, glyph in board.items():
            die = self._build.die_at(at := self._layer.position(cell))
            orientations[at] = showing(glyph, self._layer.view, die.orientation if die else 0)
        return Completion(orientations, _pattern(board))
