"""Handsome designs: closely woven, with few loops and few dead ends."""

from collections.abc import Callable
from itertools import product
from typing import TypeAlias

from knotdice.core.board import Board, Cell, Extent, around
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_BITS, Face
from knotdice.core.strands import loops
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.making.outlines import PuzzleOutline

Join: TypeAlias = frozenset[Cell]
Cuts: TypeAlias = frozenset[int]  # The sets of joins that are closed, by their place in `DesignMaker.alike`.
_ROUNDED, _SHARP = (
    {OPEN_BITS[glyph]: glyph for glyph in GLYPHS if FACE_OF[glyph] is not other}
    for other in (Face.SHARP, Face.ROUNDED)
)
LAST_SYMMETRICAL_GRADE = 2
_MOST_ALIKE = 0.6  # Of the dice, for a design that cannot be copied from its other half.
_LONE_CUTS = 0.75  # A cut with no twin is less often refused, so fewer are tried, to keep the weave as close.
_DEAD_ENDS = 0.16  # The share of the dice that may be end-caps, beyond those that the outline makes.


def _symmetries(outline: PuzzleOutline) -> list[list[Callable[[Cell], Cell]]]:
    """The ways in which a design in this outline may repeat, the richest first."""
    _, _, right, bottom = Extent.of(outline.cells)

    def mirrored(cell: Cell) -> Cell:
        return (right - cell[0], cell[1])

    def flipped(cell: Cell) -> Cell:
        return (cell[0], bottom - cell[1])

    def turned(cell: Cell) -> Cell:
        return (right - cell[1], cell[0])

    def upside_down(cell: Cell) -> Cell:
        return mirrored(flipped(cell))

    ways: list[list[Callable[[Cell], Cell]]] = [[mirrored, flipped], [turned], [mirrored], [upside_down]]
    fitting = [way for way in ways if all({*map(move, outline.cells)} == {*outline.cells} for move in way)]
    return fitting or [[flipped] if {*map(flipped, outline.cells)} == {*outline.cells} else []]


class DesignMaker:
    """A maker of designs in one outline and symmetry. Each is the full plait with some joins cut."""

    def __init__(self, outline: PuzzleOutline, chance: SeededRandom, is_symmetrical: bool = True) -> None:
        self.outline, self._chance = outline, chance
        self._cut_scale = 1.0 if is_symmetrical else _LONE_CUTS
        cells, moves = set(outline.cells), chance.pick(_symmetries(outline)) if is_symmetrical else []
        self.alike: list[list[Join]] = []
        for cell in outline.cells:
            for near in around(cell):
                if near in cells and not any(frozenset((cell, near)) in joins for joins in self.alike):
                    self.alike.append(joins := [frozenset((cell, near))])
                    for join in joins:
                        images = dict.fromkeys(frozenset(map(move, join)) for move in moves)
                        joins += [image for image in images if image not in joins]
        self._plait = {
            cell: sum(1 << side for side, near in enumerate(around(cell)) if near in cells)
            for cell in outline.cells
        }
        self._most_ends = _dead_ends(self._plait) + _DEAD_ENDS * len(cells)

    def design(self, cuts: Cuts) -> Board | None:
        """None if it falls apart, or has too many dead ends."""
        sides = self._plait.copy()
        for one, other in (join for cut in cuts for join in self.alike[cut]):
            side = around(one).index(other)
            sides[one] ^= 1 << side
            sides[other] ^= 1 << (side ^ 2)
        if not all(sides.values()) or _dead_ends(sides) > self._most_ends:
            return None
        sharp = self.outline.sharp
        board = Board((cell, (_SHARP if cell in sharp else _ROUNDED)[bits]) for cell, bits in sides.items())
        return board if len(board.designs) == 1 else None

    def cuts(self, share: float) -> Cuts:
        """About so many of the joins, at random."""
        cuts = Cuts()
        for cut in self._chance.shuffled(range(len(self.alike))):
            if self._chance.share() < share * self._cut_scale and self.design(cuts | {cut}):
                cuts |= {cut}
        return cuts

    def handsome(self, tries: int = 10) -> Board:
        """The best of several."""
        designs = (self.design(self.cuts(0.15 + 0.25 * self._chance.share())) for _ in range(tries))
        return min(filter(None, designs), key=blemishes)


def _dead_ends(sides: dict[Cell, int]) -> int:
    return sum(bits.bit_count() == 1 for bits in sides.values())


def blemishes(design: Board) -> float:
    """Nothing is finer than one loop, with every face in it and hardly a dead end."""
    faces = [OPEN_BITS[glyph].bit_count() for glyph in design.values()]
    sameness = max(map(faces.count, set(faces))) / len(faces)
    return len(loops(design)) - 1 + 8 * faces.count(1) / len(faces) + 2 * sameness


def closeness(design: Board) -> float:
    """The share of its seams that are joined."""
    seams = sum(near in design for cell in design for near in around(cell))
    return sum(len(design.joined_to(cell)) for cell in design) / seams


def likeness(design: Board) -> float:
    """The most of its dice that any mirror or turn of it leaves as they were. Symmetry gives 1."""
    left, top, right, bottom = Extent.of(design)
    joins = {cell: set(design.joined_to(cell)) for cell in design}

    def share(swaps: bool, mirrors: bool, flips: bool) -> float:
        def moved(cell: Cell) -> Cell:
            x, y = (
                (right - cell[0] if mirrors else cell[0] - left),
                (bottom - cell[1] if flips else cell[1] - top),
            )
            return (left + y, top + x) if swaps else (left + x, top + y)

        return sum(joins.get(moved(cell)) == {*map(moved, near)} for cell, near in joins.items()) / len(joins)

    return max(share(*way) for way in product((False, True), repeat=3) if any(way))


def gives_itself_away(design: Board, grade: int) -> bool:
    """In the higher grades, one half of an answer must not tell the other."""
    return grade > LAST_SYMMETRICAL_GRADE and likeness(design) > _MOST_ALIKE
