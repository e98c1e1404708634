"""Where a die may be added to a design, a page, a wall or a building."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from knotdice.core.board import Board, Cell
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, Face, Glyph, Side
from knotdice.rules.game import Refusal

ORIGIN: Cell = (0, 0)
GROUND = 0  # The row of an upright board that stands on the table. The rows above it are negative.


@dataclass(frozen=True, eq=False)
class PlacementRule:
    """Every rule forbids clashes and asks a new die to touch another. The first die goes at the origin."""

    must_join: bool = False
    upright: bool = False
    may_open_into_table: bool = True
    may_stand_on_end_cap: bool = True

    def legal(self, board: Board, glyphs: Sequence[Glyph]) -> Iterator[tuple[Cell, Glyph]]:
        for cell in board.border or (ORIGIN,):
            if not self._unsupported(board, cell):
                neighbours, on_table = board.neighbours(cell), self._on_table(cell)
                yield from ((cell, each) for each in glyphs if not _fault(self, neighbours, on_table, each))

    def refusal(self, board: Board, cell: Cell, glyph: Glyph) -> Refusal | None:
        if cell in board:
            return Refusal("There is already a die there.", cell)
        if not board and cell != ORIGIN:
            return Refusal("The first die goes on the marked space.", cell)
        if self._unsupported(board, cell):
            return Refusal("A die must rest on the table or on another die.", cell, (Side.S,))
        if board and cell not in board.border:
            return Refusal("A die must go next to another.", cell)
        fault = _fault(self, board.neighbours(cell), self._on_table(cell), glyph)
        return Refusal(fault[0], cell, fault[1]) if fault else None

    def _on_table(self, cell: Cell) -> bool:
        return self.upright and cell[1] == GROUND

    def _unsupported(self, board: Board, cell: Cell) -> bool:
        return self.upright and cell[1] != GROUND and (cell[0], cell[1] + 1) not in board


@lru_cache(maxsize=1 << 16)
def _fault(
    rule: PlacementRule, neighbours: tuple[Glyph | None, ...], on_table: bool, glyph: Glyph
) -> tuple[str, tuple[Side, ...]] | None:
    opens = OPEN_SIDES[glyph]
    touching = {side: near for side, near in zip(SIDES, neighbours, strict=True) if near}
    offered = {side for side, near in touching.items() if side.opposite in OPEN_SIDES[near]}
    if not rule.may_stand_on_end_cap and Side.S in touching and FACE_OF[touching[Side.S]] is Face.END_CAP:
        return "Nothing may stand on a minaret.", (Side.S,)
    if on_table and Side.S in opens and not rule.may_open_into_table:
        return "A path may not run down into the table.", (Side.S,)
    if clashes := tuple(side for side in touching if (side in opens) != (side in offered)):
        if clashes[0] in opens:
            return "Its path would run into its neighbour's closed side.", clashes
        return "Its closed side would cut off its neighbour's path.", clashes
    if rule.must_join and touching and not offered:
        return "It must join a path, and none leads to that space.", tuple(touching)
    return None


DESIGN = PlacementRule(must_join=True)
PAGE = PlacementRule()
WALL = PlacementRule(upright=True, may_open_into_table=False)
BUILDING = PlacementRule(upright=True, may_stand_on_end_cap=False)
