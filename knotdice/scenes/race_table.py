"""Where the racers' mats lie, and what is marked on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from knotdice.core.board import Board, Extent, beside
from knotdice.core.faces import Side
from knotdice.render.layout import Layout, Mark, faded
from knotdice.render.space import Point, shifted
from knotdice.rules.race import Called, Mat
from knotdice.scenes.furniture import LEATHER, ON_TABLE
from knotdice.scenes.surface import Surface
from knotdice.ui import theme

_GAP = 1
_JOINED = (0.55, 1.0, 0.6, 1.0)


def rows_of(seats: Sequence[int]) -> list[list[int]]:
    """Up to three mats lie side by side, and more in two rows."""
    across = len(seats) if len(seats) <= 3 else (len(seats) + 1) // 2
    return [list(seats[at : at + across]) for at in range(0, len(seats), across)]


@dataclass(frozen=True)
class Course:
    surfaces: dict[int, Surface]
    extent: Extent

    @classmethod
    def of(cls, mats: Mapping[int, Mat]) -> "Course":
        rows = rows_of(list(mats))
        width, height = (max(mat.size[axis] for mat in mats.values()) for axis in (0, 1))
        step = width + _GAP
        surfaces = {}
        for down, row in enumerate(rows):
            for across, seat in enumerate(row):
                x = (across - (len(row) - 1) / 2) * step - (mats[seat].size[0] - 1) / 2
                surfaces[seat] = Surface((x, 0, down * (height + _GAP) + (height - mats[seat].size[1]) // 2))
        half = (len(rows[0]) * step - _GAP) // 2
        bottom = len(rows) * (height + _GAP) - _GAP - 1
        return cls(surfaces, Extent(-half, 0, half, bottom))

    @property
    def corners(self) -> list[Point]:
        return [
            shifted(corner, z=across) for corner in Surface().corners(self.extent) for across in (-0.3, 0.3)
        ]


def lay_mat(layout: Layout, surface: Surface, mat: Mat, seat: int, racing: bool) -> None:
    (width, height), (x, _, z) = mat.size, surface.origin
    middle = (x + (width - 1) / 2, ON_TABLE, z + (height - 1) / 2)
    edge = faded(theme.SEATS[seat].glow, 0.9 if racing else 0.25)
    layout.marks.append(Mark(middle, width + 0.3, height + 0.3, LEATHER, edge, 0.06, 0.25))
    ruled = faded(theme.VELLUM, 0.13)
    layout.marks += [
        Mark((x + at - 0.5, ON_TABLE, middle[2]), 0.025, height, ruled) for at in range(1, width)
    ]
    layout.marks += [
        Mark((middle[0], ON_TABLE, z + at - 0.5), width, 0.025, ruled) for at in range(1, height)
    ]


def mark_sides(layout: Layout, surface: Surface, board: Board) -> None:
    """A bead on each open side, a cross on each clash, and a small dot on each join."""
    layout.marks += map(surface.bead, board.open_ends)
    layout.marks += [surface.cross(edge)._replace(width=0.28, height=0.28) for edge in board.clashes]
    for x, y in board:
        for side in (Side.E, Side.S):
            if board.is_joined((x, y), side):
                other_x, other_y = beside((x, y), side)
                layout.marks.append(surface.figure((x + other_x) / 2, (y + other_y) / 2, 0.11, 0.11, _JOINED))


def mark_faults(layout: Layout, surface: Surface, call: Called) -> None:
    board = call.board
    layout.marks += [surface.bar(edge, theme.BRIGHT_RED, 0.7) for edge in board.open_ends + board.clashes]
    if not board.open_ends and not board.clashes:
        layout.marks += [surface.outline(cell, theme.BRIGHT_RED) for cell in min(board.designs, key=len)]


def fault_of(call: Called) -> str:
    board = call.board
    if board.clashes:
        return "a path ran into a closed side"
    return "a path was left open" if board.open_ends else f"that was {len(board.designs)} knots, not one"
