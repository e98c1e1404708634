"""A solid's outside cut into pieces that lie flat, and fold back into it. A block comes out as one cross."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from knotdice.core.board import Cell, Extent, beside
from knotdice.core.cube import FRONT
from knotdice.core.faces import SIDES, Side
from knotdice.core.net import patches
from knotdice.core.solid import Hull, OuterFace, Rim
from knotdice.jobs.stopping import stop_if_unwanted

_SIDEWAYS_FIRST = (Side.E, Side.W, Side.N, Side.S)
_Patch: TypeAlias = Mapping[Cell, OuterFace]


class LaidFace(NamedTuple):
    """An outer face on the paper, turned so many quarters clockwise."""

    face: OuterFace
    turn: int

    def rim(self, way: Side) -> Rim:
        """The one that lies this way on the paper."""
        return (self.face, way.turned(-self.turn))


NetPiece: TypeAlias = dict[Cell, LaidFace]


def net_pieces(hull: Hull, room: tuple[int, int] | None = None) -> Iterator[NetPiece]:
    """Each starts at 0, 0, and is no more faces across and down than `room`.

    Faces are side by side only if they meet in the solid. So every cut edge has space beside it for a tab.
    """
    waiting = [part for patch in patches(hull.faces) for part in _cut_to_fit(patch, room)]
    patch_of = {face: patch for patch in waiting for face in patch.values()}
    for first in sorted(waiting, key=lambda patch: (next(iter(patch.values())).view != FRONT, -len(patch))):
        if next(iter(first.values())) in patch_of:
            piece = _grown(first, hull, patch_of, room)
            extent = Extent.of(piece)
            yield turned_piece(piece, int(bool(room and (extent.width > room[0] or extent.height > room[1]))))


def turned_piece(piece: NetPiece, quarters: int) -> NetPiece:
    """Clockwise, and starting at 0, 0."""
    piece = {
        _turned(cell, quarters): LaidFace(face, (turn + quarters) % 4) for cell, (face, turn) in piece.items()
    }
    left, top, _, _ = Extent.of(piece)
    return {(x - left, y - top): laid for (x, y), laid in piece.items()}


def _cut_to_fit(patch: _Patch, room: tuple[int, int] | None) -> Iterator[_Patch]:
    extent = Extent.of(patch)
    if room is None or _fits(extent, room):
        yield patch
        return
    across, down = sorted(room, reverse=extent.width > extent.height)
    parts: dict[Cell, list[OuterFace]] = {}
    for (x, y), face in patch.items():
        parts.setdefault(((x - extent.left) // across, (y - extent.top) // down), []).append(face)
    for faces in parts.values():
        yield from patches(faces)


def _fits(extent: Extent, room: tuple[int, int]) -> bool:
    """Either way up."""
    return min(extent.width, extent.height) <= min(room) and extent.longest <= max(room)


def _turned(cell: Cell, quarters: int) -> Cell:
    x, y = cell
    return ((x, y), (-y, x), (-x, -y), (y, -x))[quarters % 4]


def _grown(
    first: _Patch, hull: Hull, patch_of: dict[OuterFace, _Patch], room: tuple[int, int] | None
) -> NetPiece:
    """Breadth first, a whole patch at a time. What it takes is removed from `patch_of`."""
    piece: NetPiece = {}
    edge: deque[tuple[Cell, Side]] = deque()
    corners: list[Cell] = []

    def take(more: NetPiece) -> None:
        piece.update(more)
        edge.extend((cell, way) for way in _SIDEWAYS_FIRST for cell in more)
        left, top, right, bottom = Extent.of([*corners, *more])
        corners[:] = [(left, top), (right, bottom)]
        for laid in more.values():
            del patch_of[laid.face]

    def agrees(cell: Cell, laid: LaidFace) -> bool:
        near = ((way, piece.get(beside(cell, way))) for way in SIDES)
        return cell not in piece and all(
            hull.meets[laid.rim(way)] == other.rim(way.opposite) for way, other in near if other
        )

    take({cell: LaidFace(face, 0) for cell, face in first.items()})
    while edge:
        cell, way = edge.popleft()
        face, side = hull.meets[piece[cell].rim(way)]
        if (patch := patch_of.get(face)) is None:
            continue
        stop_if_unwanted()
        turn, (x, y) = (way.opposite - side) % 4, beside(cell, way)
        own_x, own_y = _turned(next(own for own, each in patch.items() if each == face), turn)
        more = {
            (x + across - own_x, y + down - own_y): LaidFace(each, turn)
            for own, each in patch.items()
            for across, down in [_turned(own, turn)]
        }
        if all(agrees(*each) for each in more.items()) and (
            room is None or _fits(Extent.of([*corners, *more]), room)
        ):
            take(more)
    return piece
