"""Where a die may be added to a design, a page, a wall or a building."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from knotdice.core.board import TOUCHING, Board, Cell, Gap
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, Face, Glyph, Side
from knotdice.core.messages import Message, msg
from knotdice.engine.game import Refusal

ORIGIN: Cell = (0, 0)
GROUND = 0  # The row of an upright board that stands on the table. The rows above it are negative.

# All that a fit depends on: the gap, and whether it is on the table, or on a minaret.
Setting: TypeAlias = tuple[Gap, bool, bool]
Space: TypeAlias = tuple[Cell, Setting]


@dataclass(frozen=True, eq=False)
class PlacementRule:
    """A rule on where a die may go.

    Every one forbids clashes and asks a new die to touch another. The first die goes at the origin.
    """

    must_join: bool = False
    upright: bool = False
    may_open_into_table: bool = True
    may_stand_on_end_cap: bool = True

    def legal(self, board: Board, glyphs: Sequence[Glyph]) -> Iterator[tuple[Cell, Glyph]]:
        return iter(self.fitting(self.spaces(board), tuple(glyphs)))

    def spaces(self, board: Board, cells: Sequence[Cell] = ()) -> list[Space]:
        """Where a die might go, on the border or among some of its cells. Many dice can be tried in them."""
        cells = cells or board.border or (ORIGIN,)
        return [(cell, self._setting(board, cell)) for cell in cells if not self._unsupported(board, cell)]

    def fitting(self, spaces: Sequence[Space], glyphs: tuple[Glyph, ...]) -> list[tuple[Cell, Glyph]]:
        return [(cell, glyph) for cell, setting in spaces for glyph in _fitting(self, *setting, glyphs)]

    def refusal(self, board: Board, cell: Cell, glyph: Glyph) -> Refusal | None:
        if cell in board:
            return Refusal(msg("There is already a die there."), cell)
        if not board and cell != ORIGIN:
            return Refusal(msg("The first die goes on the marked space."), cell)
        if self._unsupported(board, cell):
            return Refusal(msg("A die must rest on the table or on another die."), cell, (Side.S,))
        if board and cell not in board.gaps:
            return Refusal(msg("A die must go next to another."), cell)
        fault = _fault(self, *self._setting(board, cell), glyph)
        return Refusal(fault[0], cell, fault[1]) if fault else None

    def _setting(self, board: Board, cell: Cell) -> Setting:
        below = None if self.may_stand_on_end_cap else board.glyphs.get((cell[0], cell[1] + 1))
        on_minaret = below is not None and FACE_OF[below] is Face.END_CAP
        return board.gaps.get(cell, 0), self.upright and cell[1] == GROUND, on_minaret

    def _unsupported(self, board: Board, cell: Cell) -> bool:
        return self.upright and cell[1] != GROUND and (cell[0], cell[1] + 1) not in board.glyphs


@cache
def _fitting(
    rule: PlacementRule, gap: Gap, on_table: bool, on_minaret: bool, glyphs: tuple[Glyph, ...]
) -> tuple[Glyph, ...]:
    return tuple(glyph for glyph in glyphs if not _fault(rule, gap, on_table, on_minaret, glyph))


@cache
def _fault(
    rule: PlacementRule, gap: Gap, on_table: bool, on_minaret: bool, glyph: Glyph
) -> tuple[Message, tuple[Side, ...]] | None:
    opens = OPEN_SIDES[glyph]
    touching = [side for side in SIDES if gap & TOUCHING << side]
    offered = [side for side in SIDES if gap & 1 << side]
    if on_minaret:
        return msg("Nothing may stand on a minaret."), (Side.S,)
    if on_table and Side.S in opens and not rule.may_open_into_table:
        return msg("A path may not run down into the table."), (Side.S,)
    if clashes := tuple(side for side in touching if (side in opens) != (side in offered)):
        if clashes[0] in opens:
            return msg("Its path would run into its neighbour's closed side."), clashes
        return msg("Its closed side would cut off its neighbour's path."), clashes
    if rule.must_join and touching and not offered:
        return msg("It must join a path, and none leads to that space."), tuple(touching)
    return None


DESIGN = PlacementRule(must_join=True)
PAGE = PlacementRule()
WALL = PlacementRule(upright=True, may_open_into_table=False)
BUILDING = PlacementRule(upright=True, may_stand_on_end_cap=False)
