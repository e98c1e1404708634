"""Where the mats lie. They are as small as their dice allow, and then spread to fill the window."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from knotdice.core.board import Extent
from knotdice.games.races.mat import Mat, covering
from knotdice.games.races.ways import FIRST_CELL, open_cells
from knotdice.stage.space import Point, Rect
from knotdice.table.surface import Surface

USUAL_ASPECT = 2.15
TRAY_SPACING = 1.08
TRAY_RIM = 0.19
_SEAM = 0.36  # Between two fields of felt: their borders, and a hair.
_LEAST_DEPTH = 6.4  # Dice that were any larger would be no easier to read.
_FORESHORTENED = 0.955
_LEAN = 0.15  # A top face is seen this far north of where its die stands.
_CROWDED = (5, 4)  # Columns and rows for a knot, when there are two rows of mats.
_MOST_TRAY_ROWS = 3
_SLACK = 1e-6


def grid_of(seats: Sequence[int]) -> list[list[int | None]]:
    """Up to three mats lie side by side, and more in two rows. Five leave a space in the middle."""
    if len(seats) <= 3:
        return [list(seats)]
    across = (len(seats) + 1) // 2
    bottom: list[int | None] = list(seats[across:])
    if len(bottom) < across:
        bottom.insert(1, None)
    return [list(seats[:across]), bottom]


class MatPlace(NamedTuple):
    """Where one mat and its tray lie. Rectangles are on the table: x runs east and y south."""

    felt: Rect
    surface: Surface
    tray: Rect | None  # Its lining.
    tray_columns: int = 0
    queue: Sequence[int] | None = None  # The slots that are filled, if their dice close up.

    def slot(self, slot: int) -> Point:
        assert self.tray is not None
        place = slot if self.queue is None else bisect_left(self.queue, slot)
        row, column = divmod(place, self.tray_columns)
        return (self.tray.x + (column + 0.5) * TRAY_SPACING, 0.5, self.tray.y + (row + 0.5) * TRAY_SPACING)


@dataclass(frozen=True)
class MatPlaces:
    """Where all the mats lie."""

    mats: dict[int, MatPlace]
    middle: Rect | None  # For whatever keeps the score. Three mats abreast leave no room for it.
    whole: Rect

    @classmethod
    def of(cls, mats: Mapping[int, Mat], middle: float, aspect: float = USUAL_ASPECT) -> "MatPlaces":
        """`middle` is the width to leave between two columns, and `aspect` the shape of the viewport."""
        grid = grid_of(list(mats))
        across, down = len(grid[0]), len(grid)
        aspect *= _FORESHORTENED if down > 1 else 1  # With one row, the borders make up for it.
        gap = _SEAM + (middle if across == 2 else 0)

        def least(tray_rows: int) -> tuple[float, float]:
            sizes = [_size(mat, tray_rows, down > 1) for mat in mats.values()]
            width, height = map(max, zip(*sizes, strict=True))
            return (across * (width + gap) - gap, down * (height + _SEAM) - _SEAM)

        def span(tray_rows: int) -> float:
            width, height = least(tray_rows)
            return max(width, height * aspect)

        width = max(_LEAST_DEPTH * aspect, min(map(span, range(1, _MOST_TRAY_ROWS + 1))))
        whole = Rect(-width / 2, 0, width, width / aspect)
        each = Rect(whole.x, 0, (width + gap) / across - gap, (whole.height + _SEAM) / down - _SEAM)
        felts = {
            seat: each._replace(x=each.x + column * (each.width + gap), y=row * (each.height + _SEAM))
            for row, seats in enumerate(grid)
            for column, seat in enumerate(seats)
        }
        gutter = Rect(each.right + _SEAM / 2, 0, middle, whole.height) if across == 2 else None
        places = {seat: _place(mat, felts[seat], down > 1) for seat, mat in mats.items()}
        return cls(places, felts.get(None, gutter), whole)

    @property
    def corners(self) -> tuple[Point, ...]:
        """With two rows of mats, the felt's borders go under the cards."""
        whole, (north, south) = self.whole, (0.06, 0.1) if len(self.mats) > 3 else (TRAY_RIM, TRAY_RIM)
        return tuple((x, 0.0, z) for x in (whole.x, whole.right) for z in (-north, whole.bottom + south))


def _needed(mat: Mat) -> Extent:
    if not mat.has_tray:
        return mat.area
    return Extent.of(mat.goal.outline or [FIRST_CELL, *mat.knot, *open_cells(mat.knot)])


def _size(mat: Mat, tray_rows: int, crowded: bool) -> tuple[float, float]:
    """Most knots fit in the usual space, so the camera seldom moves during a round.

    On a crowded table the knot and the tray share it, since one empties as the other fills.
    """
    needed, home = _needed(mat), mat.home
    if not mat.has_tray:
        return needed.width, needed.height
    columns = math.ceil(mat.count / tray_rows)
    if crowded:
        usual = _CROWDED[1] + _tray_depth(1)
        depth = max(usual, needed.height + _tray_depth(_rows_of(len(mat.tray), columns)))
    else:
        rows = max(needed.height, round(math.sqrt(mat.count)) + 2)
        depth = rows + _tray_depth(_rows_of(mat.count, columns))
    return max(needed.width, _CROWDED[0] if crowded else home.width, columns * TRAY_SPACING), depth


def _rows_of(dice: int, columns: int) -> int:
    return max(1, math.ceil(dice / columns))


def _tray_depth(rows: int) -> float:
    return rows * TRAY_SPACING + TRAY_RIM


def _place(mat: Mat, felt: Rect, crowded: bool) -> MatPlace:
    if not mat.has_tray:
        return MatPlace(felt, _surface(mat, felt, _middle_of(mat.home)), None)
    most = int(felt.width / TRAY_SPACING + _SLACK)
    rows, queue = _rows_of(mat.count, most), None
    columns = math.ceil(mat.count / rows)
    if crowded and rows > 1:
        rows, columns, queue = _rows_of(len(mat.tray), most), most, [each.slot for each in mat.tray]
    width, depth = columns * TRAY_SPACING, rows * TRAY_SPACING
    tray = Rect(felt.centre[0] - width / 2, felt.bottom - depth, width, depth)
    field = felt._replace(height=felt.height - _tray_depth(rows))
    middle = (FIRST_CELL[0] + 0.5, FIRST_CELL[1] + 0.5)  # A knot tends to grow east and south.
    if mat.goal.outline:
        return MatPlace(felt, _centred(mat, field, _middle_of(_needed(mat))), tray, columns, queue)
    return MatPlace(felt, _surface(mat, field, middle), tray, columns, queue)


def _surface(mat: Mat, field: Rect, middle: tuple[float, float]) -> Surface:
    """The dice shift along when they reach the edge of the field."""
    across, down = int(field.width + _SLACK), int(field.height + _SLACK)
    left, top = math.floor(middle[0] - (across - 1) / 2), math.floor(middle[1] - (down - 1) / 2)
    shown = covering(Extent(left, top, left + across - 1, top + down - 1), _needed(mat))
    return _centred(mat, field, _middle_of(shown))


def _centred(mat: Mat, field: Rect, middle: tuple[float, float]) -> Surface:
    x, y = middle
    room = field.height / 2 - (_needed(mat).bottom + 0.5 - y)
    lean = min(_LEAN, max(room, 0)) if mat.has_tray else _LEAN  # No die may stand on the tray's rim.
    return Surface((field.centre[0] - x, 0, field.centre[1] - y + lean))


def _middle_of(extent: Extent) -> tuple[float, float]:
    return ((extent.left + extent.right) / 2, (extent.top + extent.bottom) / 2)
