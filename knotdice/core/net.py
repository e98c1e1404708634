"""A stack unfolded flat: what is seen from each of six sides, laid out as a cross."""

from collections.abc import Collection

from knotdice.core.board import Cell, Extent
from knotdice.core.build import Position
from knotdice.core.cube import BOTTOM, FRONT, ROUND, TOP, VIEWS, Vector, View
from knotdice.core.messages import msg_in
from knotdice.core.solid import OuterFace

# The front has the others all round it, and so no room for its name.
SIDE_NAMES = {
    TOP: msg_in("a side of a stack", "top"),
    BOTTOM: msg_in("a side of a stack", "underside"),
    ROUND[1]: msg_in("a side of a stack", "right"),
    ROUND[2]: msg_in("a side of a stack", "back"),
    ROUND[3]: msg_in("a side of a stack", "left"),
}


def along(position: Position, direction: Vector) -> int:
    return position.x * direction[0] + position.level * direction[1] + position.z * direction[2]


def cell_seen(position: Position, view: View) -> Cell:
    """Where a die is on a board that has this view's faces on it."""
    return (along(position, view.east), -along(position, view.north))


def elevation(positions: Collection[Position], view: View) -> dict[Cell, Position]:
    """The nearest die in each line of sight."""
    return {cell_seen(at, view): at for at in sorted(positions, key=lambda at: along(at, view.normal))}


def is_block(positions: Collection[Position]) -> bool:
    """Only then is the net the whole outside, with every fold where it belongs."""
    x, z, level = (max(each) - min(each) + 1 for each in zip(*positions, strict=True))
    return len(positions) == int(x * z * level)


def unfolded(positions: Collection[Position]) -> dict[Cell, OuterFace]:
    """From 0, 0. Left, front, right and back are in a row, with the top and the underside on the front."""
    seen = {view: elevation(positions, view) for view in VIEWS}
    extents = {view: Extent.of(cells) for view, cells in seen.items()}
    depth, height = extents[TOP].height, extents[FRONT].height
    corners, x = {TOP: (depth, 0), BOTTOM: (depth, depth + height)}, 0
    for view in (ROUND[-1], *ROUND[:-1]):
        corners[view] = (x, depth)
        x += extents[view].width
    return {
        (left + x - extents[view].left, top + y - extents[view].top): OuterFace(position, view)
        for view, (left, top) in corners.items()
        for (x, y), position in seen[view].items()
    }
