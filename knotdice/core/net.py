"""A stack unfolded flat: what is seen from each of six sides, as a cross, and then what is hidden."""

from collections.abc import Collection, Iterable, Iterator

from knotdice.core.board import STEPS, Cell, Extent, around, beside
from knotdice.core.build import Position
from knotdice.core.cube import BOTTOM, FRONT, ROUND, TOP, VIEWS, Vector, View
from knotdice.core.faces import SIDES, Side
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
INSIDE = msg_in("a side of a stack", "inside")


def along(position: Position, direction: Vector) -> int:
    return position.x * direction[0] + position.level * direction[1] + position.z * direction[2]


def cell_seen(position: Position, view: View) -> Cell:
    """Where a die is on a board that has this view's faces on it."""
    return (along(position, view.east), -along(position, view.north))


def position_seen(cell: Cell, view: View, depth: int) -> Position:
    """The place that is seen in a cell, so far along the view's normal."""
    axes = zip(view.east, view.north, view.normal, strict=True)
    x, level, z = (cell[0] * east - cell[1] * north + depth * out for east, north, out in axes)
    return Position(x, z, level)


def elevation(positions: Collection[Position], view: View) -> dict[Cell, Position]:
    """The nearest die in each line of sight."""
    return {cell_seen(at, view): at for at in sorted(positions, key=lambda at: along(at, view.normal))}


def is_block(positions: Collection[Position]) -> bool:
    """Only then is the net the whole outside, with every fold where it belongs."""
    x, z, level = (max(each) - min(each) + 1 for each in zip(*positions, strict=True))
    return len(positions) == int(x * z * level)


def die_unfolded(first: View, views: Iterable[View]) -> dict[Cell, View]:
    """These faces of one die, laid out flat round the first. Each is given as it is then seen."""

    def over(view: View, side: Side) -> View:
        (x, y, z), (east, south) = view.normal, STEPS[side]
        a, b, c = (east * e - south * n for e, n in zip(view.east, view.north, strict=True))
        return View((a, b, c), (south * x, south * y, south * z) if south else view.north)

    normals = {view.normal for view in views}
    sides = [side for side in SIDES if over(first, side).normal in normals]
    faces = {(0, 0): first} | {STEPS[side]: over(first, side) for side in sides}
    for side in sides[:1] or [Side.S]:
        if (behind := over(over(first, side), side)).normal in normals:
            faces[beside(STEPS[side], side) if sides else STEPS[side]] = behind
    return faces


def patches(faces: Iterable[OuterFace]) -> Iterator[dict[Cell, OuterFace]]:
    """Faces that lie side by side in one plane, each by the cell where its view sees it."""
    planes: dict[tuple[View, int], dict[Cell, OuterFace]] = {}
    for face in faces:
        at, view = face
        planes.setdefault((view, along(at, view.normal)), {})[cell_seen(at, view)] = face
    for plane in planes.values():
        while plane:
            reached = [min(plane)]
            patch = {reached[0]: plane.pop(reached[0])}
            for cell in reached:
                found = [near for near in around(cell) if near in plane]
                patch.update((near, plane.pop(near)) for near in found)
                reached += found
            yield patch


def unfolded(positions: Collection[Position]) -> dict[Cell, OuterFace]:
    """Every outer face. Those that no side sees, as in a notch or an arch, are beside the underside."""
    net = six_sides(positions)
    seen, taken = set(net.values()), set(positions)
    faces = (OuterFace(at, view) for view in VIEWS for at in sorted(taken))
    hidden = (
        each for each in faces if each not in seen and each.position.moved(each.view.normal) not in taken
    )
    underside = Extent.of(cell for cell, face in net.items() if face.view == BOTTOM)
    x, y, bottom, right = underside.right + 2, underside.top + 2, 0, Extent.of(net).right
    for patch in patches(hidden):
        extent = Extent.of(patch)
        if x > underside.right + 2 and x + extent.width - 1 > right:
            x, y = underside.right + 2, bottom + 1
        net |= {
            (x + across - extent.left, y + down - extent.top): face for (across, down), face in patch.items()
        }
        x, bottom = x + extent.width + 1, max(bottom, y + extent.height)
    return net


def six_sides(positions: Collection[Position]) -> dict[Cell, OuterFace]:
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
