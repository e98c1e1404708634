"""The ways in which a die from the tray can join a knot, and whether the knot can still be closed."""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from knotdice.core.board import STEPS, TOUCHING, Board, Cell, Extent, around, beside
from knotdice.core.faces import GLYPHS, OPEN_BITS, OPEN_SIDES, SIDES, TURNS, Face, Glyph, Side
from knotdice.core.strands import loops
from knotdice.games.races.goal import Goal

FIRST_CELL: Cell = (0, 0)
_USUAL_ROWS = 4  # Mats are wide, so a way that keeps the knot as low as this comes first.
GLYPH_WITH = {OPEN_BITS[glyph]: glyph for glyph in reversed(GLYPHS)}  # By its open sides.


class Doom(Enum):
    """Why a knot will not do."""

    ENDS = auto()  # The dice that are left cannot close it.
    LOOPS = auto()  # One loop is asked for, and it is heading for more.


class Way(NamedTuple):
    """A cell and a turn in which a die fits the knot."""

    cell: Cell
    glyph: Glyph
    can_close: bool  # The dice that are left could finish the knot, given the right faces.


def open_cells(knot: Board) -> set[Cell]:
    """The empty cells that a path leads into. Each needs a die."""
    return {cell for cell, gap in knot.gaps.items() if gap % TOUCHING}


def ends_of(knot: Board, goal: Goal) -> tuple[Cell, ...]:
    """The cells that the next die may go in."""
    return tuple(sorted(open_cells(knot) if knot else goal.outline or (FIRST_CELL,)))


def fits(knot: Board, cell: Cell, glyph: Glyph, goal: Goal) -> bool:
    """It joins an open end, clashes with nothing, and keeps within any outline."""
    if goal.outline and not goal.outline.issuperset(
        (cell, *(beside(cell, side) for side in OPEN_SIDES[glyph]))
    ):
        return False
    if not knot:
        return bool(goal.outline) or cell == FIRST_CELL
    touching, leading_in = divmod(knot.gaps.get(cell, 0), TOUCHING)
    return bool(leading_in) and OPEN_BITS[glyph] & touching == leading_in


def misfits(knot: Board, cell: Cell, glyph: Glyph, goal: Goal) -> list[Side]:
    """The sides of a die there that would clash, or lead out of the outline."""

    def is_wrong(side: Side) -> bool:
        near, is_open = beside(cell, side), side in OPEN_SIDES[glyph]
        if near in knot:
            return is_open != knot.is_open(near, side.opposite)
        return is_open and bool(goal.outline) and near not in goal.outline

    return list(filter(is_wrong, SIDES))


def placements(knot: Board, face: Face, goal: Goal) -> Iterator[tuple[Cell, Glyph]]:
    for cell in ends_of(knot, goal):
        yield from ((cell, glyph) for glyph in TURNS[face] if fits(knot, cell, glyph, goal))


def doom(knot: Board, dice_left: int, goal: Goal) -> Doom | None:
    """What stands in the way of closing the knot, however the dice that are left may fall."""
    if knot and not _has_room(knot.glyphs, open_cells(knot), dice_left, goal):
        return Doom.ENDS
    return Doom.LOOPS if knot and goal.one_loop and not _heads_for_one_loop(knot) else None


@lru_cache(maxsize=2048)
def _heads_for_one_loop(knot: Board) -> bool:
    """With each open end closed as simply as it can be. Dice that branch off from there add no loop."""
    caps = {cell: GLYPH_WITH[gap % TOUCHING] for cell, gap in knot.gaps.items() if gap % TOUCHING}
    closed = Board({**knot.glyphs, **caps})
    is_a_tree = sum(OPEN_BITS[glyph].bit_count() for glyph in closed.values()) == 2 * (len(closed) - 1)
    return is_a_tree or len(loops(closed)) == 1


def _has_room(filled: Collection[Cell], ends: set[Cell], dice_left: int, goal: Goal) -> bool:
    """Exactly so: there is a face for any set of sides, so only the counts can stand in the way."""
    if len(ends) > dice_left:
        return False
    room, seen = list(ends), set(ends)  # The open ends may all be in a pocket.
    for cell in room:
        if len(room) >= dice_left:
            break
        found = [near for near in around(cell) if near not in filled and near not in seen]
        seen.update(found)
        room += goal.outline.intersection(found) if goal.outline else found
    return len(room) >= dice_left


@lru_cache(maxsize=512)
def ways(knot: Board, face: Face, dice_left: int, goal: Goal) -> tuple[Way, ...]:
    """The neatest first, and those at one cell together. `dice_left` does not count this die.

    Ways that doom the knot are given only if there is no other.
    """
    ends, found = open_cells(knot), []
    left, top, right, bottom = Extent.of([*knot.glyphs, *ends_of(knot, goal)])
    for (x, y), glyph in placements(knot, face, goal):
        beyond = {(x + STEPS[side][0], y + STEPS[side][1]) for side in OPEN_SIDES[glyph]}
        after = (ends | beyond.difference(knot.glyphs)) - {(x, y)}
        xs, ys = zip((left, top), (right, bottom), *beyond, strict=True)
        width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        untidiness = (max(height, _USUAL_ROWS), len(after), width * height, height, -y, -x, -sum(xs + ys))
        can_close = _has_room({*knot.glyphs, (x, y)}, after, dice_left, goal)
        if can_close and goal.one_loop:
            can_close = _heads_for_one_loop(knot.with_die((x, y), glyph))
        found.append((untidiness, Way((x, y), glyph, can_close)))
    ranked = [way for _, way in sorted(found)]
    ranked = [way for way in ranked if way.can_close] or ranked
    cells = [way.cell for way in ranked]
    return tuple(sorted(ranked, key=lambda way: cells.index(way.cell)))
