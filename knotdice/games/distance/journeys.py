"""How a child travels in Distance, and how far apart two children are."""

from collections.abc import Collection, Iterator, Mapping
from typing import TypeAlias

from knotdice.core.board import STEPS, Board, Cell, around, beside
from knotdice.core.faces import OPEN_BITS, SIDES, Glyph, Side
from knotdice.core.strands import ONWARDS, Piece, follow, piece_from

Leg: TypeAlias = tuple[Piece, ...]  # One strand, from a space to a space.
Route: TypeAlias = tuple[Leg, ...]  # There is a bounce between each leg and the next.
Start: TypeAlias = tuple[Cell, Side, bool]  # A leg's first die, the way to it, and its sense there.
Landing: TypeAlias = tuple[Start, Cell, bool]  # With where it ends, and whether it goes over the new die.

_STEPS = tuple(zip(SIDES, STEPS, strict=True))


def landing(leg: Leg) -> Cell:
    return beside(leg[-1].cell, leg[-1].exit)


def landings(glyphs: Mapping[Cell, Glyph], space: Cell, new: Cell | None = None) -> Iterator[Landing]:
    """Every strand that starts at this space and is not blocked. Its pieces are slow to list, and are not."""
    for side, (east, south) in _STEPS:
        first = (space[0] + east, space[1] + south)
        if first not in glyphs or not OPEN_BITS[glyphs[first]] >> (side ^ 2) & 1:
            continue
        for start in (True, False):
            cell, leaving, clockwise = first, side, not start
            length, crossed = 0, False
            while (glyph := glyphs.get(cell)) and (onwards := ONWARDS.get((glyph, leaving, clockwise))):
                length, crossed = length + 1, crossed or cell == new
                _, leaving, clockwise = onwards
                step = STEPS[leaving]
                cell = (cell[0] + step[0], cell[1] + step[1])
            if glyph is None:
                yield (first, side, start), cell, crossed and length > 1


def ends(
    glyphs: Mapping[Cell, Glyph], placed: Cell, child: Cell, rivals: Collection[Cell]
) -> Iterator[tuple[Cell, tuple[Start, ...]]]:
    """Each space where the child can end, and where the legs start of a route with the fewest bounces."""
    queue: list[tuple[Cell, bool, tuple[Start, ...]]] = [(child, False, ())]
    seen = {(child, False), (child, True)}
    for space, had_crossed, starts in queue:
        for start, end, crosses in landings(glyphs, space, placed):
            crossed = had_crossed or crosses
            if (end, crossed) in seen:
                continue
            seen.add((end, crossed))
            if end in rivals:
                queue.append((end, crossed, (*starts, start)))
            elif crossed:
                yield end, (*starts, start)


def journeys(board: Board, placed: Cell, child: Cell, rivals: Collection[Cell]) -> dict[Cell, Route]:
    """As `ends`, with the whole of each route."""

    def leg(first: Cell, side: Side, clockwise: bool) -> Leg:
        return tuple(follow(board, piece_from(board, first, side.opposite, clockwise))[0])

    return {
        end: tuple(leg(*each) for each in starts) for end, starts in ends(board.glyphs, placed, child, rivals)
    }


def chain_between(board: Board, first: Cell, second: Cell) -> tuple[Cell, ...]:
    """The fewest dice, side to side, that lead from one space to the other. Their number is the score."""
    chains: dict[Cell, tuple[Cell, ...]] = {first: ()}
    queue = [first] if first != second else []
    dice, goals = board.glyphs, around(second)
    for cell in queue:
        if cell != first and cell in goals:
            return chains[cell]
        for near in around(cell):
            if near in dice and near not in chains:
                chains[near] = (*chains[cell], near)
                queue.append(near)
    return ()


def is_shut_in(board: Board, children: Collection[Cell]) -> bool:
    """No die can ever be put beside these children, and no strand leads away from them."""
    glyphs = board.glyphs
    walled = all(near in glyphs or near in children for child in children for near in around(child))
    return walled and all(end in children for child in children for _, end, _ in landings(glyphs, child))
