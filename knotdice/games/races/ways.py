"""The ways in which a die from the tray can join a knot, and whether the knot can still be closed."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from knotdice.core.board import STEPS, TOUCHING, Board, Cell, Extent, around
from knotdice.core.faces import OPEN_BITS, OPEN_SIDES, TURNS, Face, Glyph

FIRST_CELL: Cell = (0, 0)
_USUAL_ROWS = 4  # Mats are wide, so a way that keeps the knot as low as this comes first.


class Way(NamedTuple):
    """A cell and a turn in which a die fits the knot."""

    cell: Cell
    glyph: Glyph
    can_close: bool  # The dice that are left could finish the knot, given the right faces.


def open_cells(knot: Board) -> set[Cell]:
    """The empty cells that a path leads into. Each needs a die."""
    return {cell for cell, gap in knot.gaps.items() if gap % TOUCHING}


def fits(knot: Board, cell: Cell, glyph: Glyph) -> bool:
    """It joins an open end, and clashes with nothing."""
    if not knot:
        return cell == FIRST_CELL
    touching, leading_in = divmod(knot.gaps.get(cell, 0), TOUCHING)
    return bool(leading_in) and OPEN_BITS[glyph] & touching == leading_in


def placements(knot: Board, face: Face) -> Iterator[tuple[Cell, Glyph]]:
    for cell in sorted(open_cells(knot)) if knot else (FIRST_CELL,):
        yield from ((cell, glyph) for glyph in TURNS[face] if fits(knot, cell, glyph))


def can_close(knot: Board, dice_left: int) -> bool:
    """Exactly so: there is a face for any set of sides, so only the counts can stand in the way."""
    return not knot or _can_close(knot.glyphs, open_cells(knot), dice_left)


def _can_close(filled: Collection[Cell], ends: set[Cell], dice_left: int) -> bool:
    if len(ends) > dice_left:
        return False
    room, seen = list(ends), set(ends)  # The open ends may all be in a pocket.
    for cell in room:
        if len(room) >= dice_left:
            break
        found = [near for near in around(cell) if near not in filled and near not in seen]
        seen.update(found)
        room += found
    return len(room) >= dice_left


@lru_cache(maxsize=512)
def ways(knot: Board, face: Face, dice_left: int) -> tuple[Way, ...]:
    """The neatest first, and those at one cell together. `dice_left` does not count this die.

    Ways that doom the knot are given only if there is no other.
    """
    ends, found = open_cells(knot), []
    left, top, right, bottom = Extent.of([*knot.glyphs, *ends] or [FIRST_CELL])
    for (x, y), glyph in placements(knot, face):
        beyond = {(x + STEPS[side][0], y + STEPS[side][1]) for side in OPEN_SIDES[glyph]}
        after = (ends | beyond.difference(knot.glyphs)) - {(x, y)}
        xs, ys = zip((left, top), (right, bottom), *beyond, strict=True)
        width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        untidiness = (max(height, _USUAL_ROWS), len(after), width * height, height, -y, -x, -sum(xs + ys))
        found.append((untidiness, Way((x, y), glyph, _can_close({*knot.glyphs, (x, y)}, after, dice_left))))
    ranked = [way for _, way in sorted(found)]
    ranked = [way for way in ranked if way.can_close] or ranked
    cells = [way.cell for way in ranked]
    return tuple(sorted(ranked, key=lambda way: cells.index(way.cell)))
