"""Closing one layer into a complete design. Dice are added only where there is no way without them."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import product
from random import Random
from typing import TypeAlias

from knotdice.core.board import Board, Cell, Edge, Extent, around, beside
from knotdice.core.build import REACH, Build
from knotdice.core.cube import TOP, View, showing
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_BITS, OPEN_SIDES, SIDES, Face, Glyph, Side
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

_SKETCHES, _STEPS_A_SKETCH = 6, 1_500
_JOINED_SHARE = 0.74  # Of the sides that could be. Fewer looks thin, and more is all plait.
_Choices: TypeAlias = Mapping[Cell, list[Glyph]]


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


def _on_the_board(mirrors: Reflection, view: View) -> Reflection:
    """The bench's mirrors as a layer's own cells have them. One that faces a wall is left out."""
    if view == TOP:
        return mirrors
    east, _, south = view.east
    place = mirrors.x if east else mirrors.z
    return Reflection(None if place is None else place * (east + south))


def _side_image(mirror: Reflection, side: Side) -> Side:
    return side.opposite if (mirror.x if side % 2 else mirror.z) is not None else side


def _alike(cells: Iterable[Cell], mirrors: Reflection) -> list[tuple[Edge, Edge]]:
    return [
        ((cell, side), (mirror.cell(cell), _side_image(mirror, side)))
        for cell, side, mirror in product(cells, SIDES, mirrors.images[:-1])
    ]


def _for_one_loop(choices: _Choices, mirrors: Reflection) -> _Choices | None:
    """Narrowed to what a single symmetric loop needs, or None if there can be none.

    A strand crosses a mirror square on only at a closed side, and one loop can do that just twice. If it
    never does, the mirror takes each point half way round the loop, which two mirrors cannot both do.
    """
    narrowed, never = dict(choices), 0
    for mirror in {Reflection(mirrors.x, None), Reflection(None, mirrors.z)} - {NO_MIRRORS}:
        halved = [edge for edge, image in _alike(choices, mirror) if edge == image]
        inner = [(cell, side) for cell, side in halved if beside(cell, side) in choices]
        never += not halved
        if len(halved) - len(inner) > 2 or never > 1:
            return None
        for cell, side in inner:
            narrowed[cell] = [glyph for glyph in narrowed[cell] if side in OPEN_SIDES[glyph]]
    return narrowed


def _no_symmetric_way(in_one_loop: bool, has_locks: bool) -> Message:
    if has_locks:
        return msg("No way keeps the symmetry round the locked dice. Unlock some, or put the mirror away.")
    if in_one_loop:
        return msg("No single loop can keep this symmetry. Put the mirror away, or allow more loops.")
    return msg("No way keeps this symmetry. Put the mirror away to finish it.")


class ClosingProblem:
    """The `FinishProblem` of one layer or wall."""

    def __init__(
        self, build: Build, layer: Layer, in_one_loop: bool, corner: Face, mirrors: Reflection = NO_MIRRORS
    ) -> None:
        self._build, self._layer, self._corner = build, layer, corner
        self._loops, self._mirrors = 1 if in_one_loop else None, _on_the_board(mirrors, layer.view)
        own = [cell for cell, at in layer.positions.items() if build.places[at].number in build.locked]
        self._locked = {
            mirror.cell(cell): mirror.glyph(layer.board[cell], TOP)
            for mirror in self._mirrors.images
            for cell in own
        }

    @property
    def terms(self) -> Hashable:
        cells, locks = frozenset(self._layer.board), frozenset(self._locked.items())
        return (self._layer[:2], cells, locks, self._loops, self._mirrors)

    @property
    def present(self) -> Hashable | None:
        board = self._layer.board
        is_a_way = board.is_complete and self._loops in (None, len(loops(board)))
        return _pattern(board) if is_a_way and _is_symmetric(board, self._mirrors) else None

    @property
    def is_mirrored(self) -> bool:
        return self._mirrors != NO_MIRRORS

    @property
    def no_way(self) -> Message:
        if self.is_mirrored:
            return _no_symmetric_way(bool(self._loops), bool(self._locked))
        if self._locked and self._loops:
            return msg("There is no way to close this in one loop round the locked dice. Unlock some.")
        if self._locked:
            return msg("There is no way to close this round the locked dice. Unlock some.")
        if self._loops:
            return msg("There is no way to close this in one loop.")
        return msg("There is no way to close this.")

    def ways(self, search: Backtracking, is_first: bool) -> Iterator[Completion]:
        outline = Outline(self._locked, self._may_add)
        least = self._whole(outline.least(self._whole(set(self._layer.board)), self._build.most_dice))
        check_room(self._build, self._dice_with(least))
        is_possible = False
        for board in self._boards(least, search, is_first):
            is_possible = True
            yield self._way(board)
        if is_possible or self.is_mirrored:  # A symmetric outline is meant, and is not made fatter.
            return
        wider = self._whole(outline.wider(least))
        if wider != least and self._dice_with(wider) <= self._build.most_dice:
            yield from map(self._way, self._boards(wider, search, is_first))

    def _dice_with(self, cells: Collection[Cell]) -> int:
        return self._build.dice + len(cells) - len(self._layer.board)

    def _may_add(self, cell: Cell) -> bool:
        at = self._layer.position(cell)
        needs_footing = self._layer.view == TOP and not self._build.is_glued
        has_footing = self._build.height(at.column) == at.level if needs_footing else at.level >= 0
        return has_footing and max(map(abs, at)) <= REACH

    def _whole(self, cells: set[Cell]) -> set[Cell]:
        """With their images, and in a wall that has no glue, with the dice that must be under them."""
        images = {mirror.cell(cell) for cell in cells for mirror in self._mirrors.images}
        if not all(cell in self._layer.board or self._may_add(cell) for cell in images - cells):
            raise KnotDiceError(msg("No way keeps this symmetry: a die's image would have nowhere to stand."))
        if self._layer.view == TOP or self._build.is_glued:
            return images
        return {(x, below) for x, y in images for below in range(y, 1)}

    def _boards(self, cells: Collection[Cell], search: Backtracking, is_first: bool) -> Iterator[Board]:
        free = sorted(GLYPHS, key=lambda glyph: FACE_OF[glyph] is not self._corner)
        every = {cell: [self._locked[cell]] if cell in self._locked else free for cell in sorted(cells)}
        if (choices := self._suiting(every, self._mirrors)) is None:
            return
        if is_first:
            yield from self._nearest_first(choices, search)
            return
        luck, own = Random(search.seed), self._mirrors if self.is_mirrored else _symmetry(cells)
        # Symmetry is what makes a knot look meant, so sketches that have it are tried first.
        for wanted in dict.fromkeys((own,) if self.is_mirrored else (own, own._replace(z=None), NO_MIRRORS)):
            suited = self._suiting(choices, wanted)
            for _ in range(_SKETCHES if suited else 0):
                brief = search._replace(seed=luck.randrange(2**30), steps=_STEPS_A_SKETCH)
                with suppress(GaveUpError):
                    found = self._designs(suited or {}, wanted, brief, self._sketch(cells, wanted, luck))
                    if (board := next(found, None)) is None:
                        break
                    yield board
        yield from self._designs(choices, self._mirrors, search)

    def _suiting(self, choices: _Choices, mirrors: Reflection) -> _Choices | None:
        return _for_one_loop(choices, mirrors) if self._loops else choices

    def _designs(
        self,
        choices: _Choices,
        mirrors: Reflection,
        search: Backtracking,
        like: Mapping[Cell, Glyph] | None = None,
    ) -> Iterator[Board]:
        """The solver knows only open sides, so each corner is given the style of its first image."""
        for board in designs(choices, self._loops, like=like, alike=_alike(choices, mirrors), search=search):
            glyphs = dict(board.items())
            for cell, mirror in product(sorted(board), mirrors.images[:-1]):
                if (image := mirror.cell(cell)) not in self._locked:
                    glyphs[image] = mirror.glyph(glyphs[cell], TOP)
            yield Board(glyphs)

    def _nearest_first(self, choices: _Choices, search: Backtracking) -> Iterator[Board]:
        like, mirrors = self._mended(choices) | self._locked, self._mirrors
        brief = search._replace(steps=STEPS_A_TRY)

        def changing_only(free: set[Cell]) -> Board | None:
            free = {mirror.cell(cell) for cell in free for mirror in mirrors.images}
            few = {
                cell: own if cell in free or cell not in like else [like[cell]]
                for cell, own in choices.items()
            }
            with suppress(GaveUpError):
                return next(self._designs(few, mirrors, brief, like), None)
            return None

        own = {cell: like.get(cell, "") for cell in choices}
        for at, board in enumerate(self._designs(choices, mirrors, search, like)):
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
