"""What lies under and round a board: its ground, trays of dice, and the scoreboard."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from knotdice.core.board import Extent
from knotdice.core.messages import Text
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.layout import (
    CLEAR,
    TOKEN_HEIGHT,
    Colour,
    Ground,
    Layout,
    Mark,
    Shape,
    Tag,
    TokenView,
    faded,
)
from knotdice.stage.space import Point, Ray, point, shifted, yawed
from knotdice.ui import theme

ON_TABLE = 0.002
UNDER_TRAYS = -0.01
_LINING: Colour = (0.5, 0.075, 0.1, 1.0)
DULL: Colour = (0.12, 0.12, 0.11, 0.62)  # The tint of a die that is out of play.
QUIET: Colour = (0.06, 0.1, 0.08, 0.4)  # The tint of a die that cannot be used just now.
HEAP_SPACING = 1.08
_MOST_ASKEW, _ROOM_TO_TUMBLE = 0.2, 1.14
_SCATTER = (0.618034, 0.414214, 0.732051)  # Their multiples never fall into a pattern.
_MARGIN = 0.52  # Both rims together, and a little play.
_BEHIND = 0.45  # Empty cells are marked level with the faces, and so are seen against what lies behind them.
_LABEL_ROOM = 0.3
_TRACK_COLUMNS, _TRACK_ROWS, _TRACK_SPACE = 5, 4, 0.86
SCOREBOARD_DEPTH = _TRACK_ROWS * _TRACK_SPACE + 0.3


def tray_length(places: int, spacing: float) -> float:
    return places * spacing + _MARGIN


def ground_under(
    area: Extent, finish: Finish, across: float = 0.0, down: float = 0.0, ground_id: str = "ground"
) -> Ground:
    """Its field covers the cells, and so much more on each side."""
    at = ((area.left + area.right) / 2, UNDER_TRAYS, (area.top + area.bottom - _BEHIND) / 2)
    return Ground(ground_id, finish, at, area.width + 2 * across, area.height + _BEHIND + 2 * down)


def plinth(ground_id: str, at: Point, width: float, yaw: float = 0.0) -> Ground:
    """What a wall stands on."""
    return Ground(ground_id, Finish.PLINTH, (at[0], 0.0, at[2]), width, 1.15, yaw)


def dyed(colour: Colour) -> Colour:
    """A seat's colour as felt: dark enough for dice and marks to stand out on."""
    return (0.06 + 0.8 * colour[0] ** 2, 0.05 + 0.72 * colour[1] ** 2, 0.06 + 0.8 * colour[2] ** 2, 1.0)


@dataclass(frozen=True)
class Tray:
    """A tray with places for dice, row by row. Dice beyond the last row are stacked on the first."""

    id: str
    x: float
    z: float
    columns: int
    rows: int = 1
    spacing: float = 1.4
    yaw: float = 0.0
    finish: Finish = Finish.TRAY
    is_shallow: bool = False
    row_spacing: float = 0.0  # If it differs from the spacing along a row.
    lining: Colour = _LINING

    @property
    def width(self) -> float:
        return tray_length(self.columns, self.spacing)

    @property
    def depth(self) -> float:
        return tray_length(1, self.spacing) + (self.rows - 1) * (self.row_spacing or self.spacing)

    def place(self, index: int) -> Point:
        layer, rest = divmod(index, self.columns * self.rows)
        row, column = divmod(rest, self.columns)
        across, down = column - (self.columns - 1) / 2, row - (self.rows - 1) / 2
        return self._world(across * self.spacing, 0.5 + layer, down * (self.row_spacing or self.spacing))

    def loosely(self, index: int, seed: int) -> tuple[Point, float]:
        """A place and a yaw as a hand would leave them, as far askew as cannot touch a neighbour."""
        if self.spacing < _ROOM_TO_TUMBLE:
            return self.place(index), self.yaw
        slack = self.spacing - 1
        twist = min(_MOST_ASKEW, 0.6 * slack)
        drift = min(slack - twist, self.spacing - _ROOM_TO_TUMBLE) / 2
        turn, across, down = (2 * (seed * step % 1) - 1 for step in _SCATTER)
        at = shifted(self.place(index), *yawed((across * drift, 0, down * drift), self.yaw))
        return at, self.yaw + turn * twist

    def holds(self, ray: Ray) -> bool:
        spot = ray.meets_plane((0, 0, 0))
        if spot is None:
            return False
        x, _, z = yawed(point(spot - (self.x, 0, self.z)), -self.yaw)
        return abs(x) <= self.width / 2 and abs(z) <= self.depth / 2

    def corners(self, height: float = 1.0) -> list[Point]:
        """With room in front for its label."""
        xs, zs = (-self.width / 2, self.width / 2), (-self.depth / 2, self.depth / 2)
        label = (self.x, 0.0, self.z + self.depth / 2 + _LABEL_ROOM)
        return [self._world(x, y, z) for x, y, z in product(xs, (0, height), zs)] + [label]

    def in_part(self) -> list[Point]:
        """Enough to keep its middle and its label in view, where it should not take room from the play."""
        return [(self.x + across, 0.0, self.z + self.depth / 2 + _LABEL_ROOM) for across in (-0.6, 0.6)]

    def lay(
        self,
        layout: Layout,
        label: Text = "",
        seat: int | None = None,
        lit: bool = False,
        label_at: Point | None = None,
    ) -> None:
        make, at = MAKES[self.finish], (self.x, 0.0, self.z)
        width, depth = self.width - 2 * make.border, self.depth - 2 * make.border
        ground = Ground(self.id, self.finish, at, width, depth, self.yaw, self.lining, self.is_shallow)
        layout.grounds.append(ground)
        if lit:
            top, size = (
                shifted(at, y=ground.rim + 0.005),
                (width + make.border + 0.07, depth + make.border + 0.07),
            )
            layout.marks.append(Mark(top, *size, CLEAR, theme.GOLD, 0.07, 0.05, yaw=self.yaw, id=self.id))
        if label:
            in_front = self._world(0, 0, self.depth / 2 - 0.16)
            layout.tags.append(Tag(label, label_at or in_front, seat, lit, self.id))

    def _world(self, x: float, y: float, z: float) -> Point:
        return shifted((self.x, 0, self.z), *yawed((x, y, z), self.yaw))


def halo(at: Point, yaw: float = 0.0, colour: Colour = theme.GOLD, upright: bool = False) -> list[Mark]:
    """Round a die that has been chosen: on the table, and round its top, or its front if that counts."""
    foot = Mark(shifted(at, y=-0.49), 1.36, 1.36, faded(colour, 0.55), CLEAR, corner=0.24, yaw=yaw)
    face = shifted(at, *(yawed((0, 0, 0.51), yaw) if upright else (0, 0.5, 0)))
    return [foot, Mark(face, 1.1, 1.1, CLEAR, colour, 0.07, yaw=yaw, upright=upright)]


def numeral(text: str, at: Point, size: float, colour: Colour, mark_id: str = "") -> list[Mark]:
    first = shifted(at, x=-(len(text) - 1) * size * 0.29)
    return [
        Mark(
            shifted(first, x=place * size * 0.58),
            size,
            size,
            colour,
            corner=0,
            shape=Shape.DIGIT,
            digit=int(digit),
        )._replace(id=mark_id and f"{mark_id} {place}")
        for place, digit in enumerate(text)
    ]


class TrackToken(NamedTuple):
    """A token on a scoreboard's track."""

    id: str
    colour: Colour
    value: int


def scoreboard(
    layout: Layout,
    x: float,
    z: float,
    tokens: Sequence[TrackToken],
    label: Text,
    columns: int = _TRACK_COLUMNS,
    rows: int = _TRACK_ROWS,
) -> list[Point]:
    """A track whose tokens flip each time that they pass its end. Gives its corners."""
    length = columns * rows

    def space(value: int, height: float) -> Point:
        row, column = divmod(value % length, columns)
        across, down = column - (columns - 1) / 2, row - (rows - 1) / 2
        return (x + across * _TRACK_SPACE, height, z + down * _TRACK_SPACE)

    width, depth = columns * _TRACK_SPACE + 0.3, rows * _TRACK_SPACE + 0.3
    layout.grounds.append(Ground("scoreboard", Finish.TRACK, (x, 0.0, z), width - 0.2, depth - 0.2))
    for value in range(length):
        ring = Mark(space(value, ON_TABLE), 0.76, 0.76, CLEAR, faded(theme.SOFT_INK, 0.5), 0.02, 0.38)
        layout.marks.append(ring._replace(id=f"space {value}"))
        layout.marks += numeral(str(value), space(value, ON_TABLE), 0.42, theme.INK, f"numeral {value}")
    stacked: Counter[int] = Counter()
    for token in tokens:
        below = stacked[token.value % length]
        at = shifted(space(token.value, below * TOKEN_HEIGHT), x=0.14 * below)
        stacked[token.value % length] += 1
        layout.tokens.append(TokenView(token.id, at, token.colour, token.value // length % 2 == 0, hops=True))
    if label:
        layout.tags.append(Tag(label, (x, 0, z + depth / 2 + 0.08), id="scoreboard"))
    return [
        (x + across * width / 2, 0, z + down)
        for across in (-1, 1)
        for down in (-depth / 2, depth / 2 + 0.65 * bool(label))
    ]
