"""What lies under and round a board: its ground, trays of dice, the bag, the box and the scoreboard."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from knotdice.core.board import Extent
from knotdice.core.messages import Text, msg
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.layout import (
    CLEAR,
    TOKEN_HEIGHT,
    Bag,
    Colour,
    DieView,
    Ground,
    Layout,
    Mark,
    Shape,
    Tag,
    TokenView,
    faded,
)
from knotdice.stage.space import Point, Ray, Rect, shifted, yawed
from knotdice.ui import theme

ON_TABLE = 0.002
UNDER_TRAYS = -0.01
_LINING: Colour = (0.5, 0.075, 0.1, 1.0)
DULL: Colour = (0.12, 0.12, 0.11, 0.62)  # The tint of a die that is out of play.
QUIET: Colour = (0.06, 0.1, 0.08, 0.4)  # The tint of a die that cannot be used just now.
HAND_SPACING = 1.14  # The least at which dice can be thrown side by side.
BOX_SIZE = 1.36
_MOST_ASKEW, _ROOM_TO_TUMBLE = 0.2, HAND_SPACING
_SCATTER = (0.618034, 0.414214, 0.732051)  # Their multiples never fall into a pattern.
_MARGIN = 0.52  # Both rims together, and a little play.
_BEHIND = 0.45  # Empty cells are marked level with the faces, and so are seen against what lies behind them.
_LABEL_ROOM = 0.3
_TRACK_COLUMNS, _TRACK_SPACE = 2, 0.56
SCOREBOARD_WIDTH = _TRACK_COLUMNS * _TRACK_SPACE + 0.3


def tray_length(places: int, spacing: float) -> float:
    return places * spacing + _MARGIN


def ground_under(
    area: Extent, finish: Finish, across: float = 0.0, down: float = 0.0, ground_id: str = "ground"
) -> Ground:
    """Its field covers the cells, and so much more on each side."""
    at = ((area.left + area.right) / 2, UNDER_TRAYS, (area.top + area.bottom - _BEHIND) / 2)
    return Ground(ground_id, finish, at, area.width + 2 * across, area.height + _BEHIND + 2 * down)


def outer_edge(ground: Ground) -> Rect:
    """On the table, where x runs east and y south."""
    field = Rect(
        ground.at[0] - ground.width / 2, ground.at[2] - ground.height / 2, ground.width, ground.height
    )
    return field.inset(-MAKES[ground.finish].border)


def corners_of(room: Rect, height: float = 0.0) -> list[Point]:
    return list(product((room.x, room.right), {0.0, height}, (room.y, room.bottom)))


def lay_bag(layout: Layout, room: Rect, dice: Sequence[DieView], lit: bool = False) -> list[Point]:
    """The pool, with its count. Gives the points to keep in view."""
    x, z = room.centre
    layout.bag = Bag((x, 0.0, z + 0.2), tuple(dice))
    label = msg("Pool: {number}", number=len(dice))
    front = (x, 0.35, room.bottom + 0.05)  # Off the table, it stays close under the bag from any angle.
    layout.tags.append(Tag(label, front, strong=lit, id="pool"))
    if lit:
        glow = Mark((x, ON_TABLE + 0.004, z + 0.3), 2.5, 2.6, faded(theme.GOLD, 0.75), shape=Shape.BLOT)
        layout.marks.append(glow._replace(id="pool"))
    belly = [(side, 0.7, z + 0.4) for side in (room.x, room.right)]
    return [*corners_of(room), *belly, (x, 1.75, z - 0.75), (x, 0.0, room.bottom + _LABEL_ROOM + 0.15)]


def lay_box(layout: Layout, room: Rect, dice: Sequence[DieView]) -> list[Point]:
    """Of the dice that are out of play, only the latest shows. Gives the points to keep in view."""
    x, z = room.centre
    inside = BOX_SIZE - 2 * MAKES[Finish.BOX].border
    layout.grounds.append(Ground("box", Finish.BOX, (x, 0.0, z), inside, inside, tint=_LINING))
    layout.dice += [die._replace(at=(x, 0.5, z), yaw=0.0, tint=DULL) for die in dice[-1:]]
    layout.tags.append(Tag(msg("Box: {number}", number=len(dice)), (x, 0.0, room.bottom), id="box"))
    return [*corners_of(room, 1.0), (x, 0.0, room.bottom + _LABEL_ROOM + 0.1)]


def is_on_the_bag(layout: Layout, ray: Ray) -> bool:
    return layout.bag is not None and _passes(ray, shifted(layout.bag.at, 0, 0.7, -0.1), 1.05)


def is_on_the_box(layout: Layout, ray: Ray) -> bool:
    return any(_passes(ray, shifted(each.at, y=0.4), 0.9) for each in layout.grounds if each.id == "box")


def _passes(ray: Ray, at: Point, within: float) -> bool:
    return bool(np.linalg.norm(np.cross(ray.direction, at - ray.origin)) < within)


def plinth(ground_id: str, at: Point, width: float, yaw: float = 0.0) -> Ground:
    """What a wall stands on."""
    return Ground(ground_id, Finish.PLINTH, (at[0], 0.0, at[2]), width, 1.15, yaw)


def dyed(colour: Colour) -> Colour:
    """A seat's colour as felt: dark enough for dice and marks to stand out on."""
    return (0.06 + 0.8 * colour[0] ** 2, 0.05 + 0.8 * colour[1] ** 2, 0.06 + 0.74 * colour[2] ** 2, 1.0)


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

    @classmethod
    def within(cls, tray_id: str, room: Rect, spacing: float = HAND_SPACING) -> "Tray":
        """With as many places as the room holds."""
        columns, rows = (round((length - _MARGIN) / spacing) for length in room[2:])
        return cls(tray_id, *room.centre, columns, rows, spacing)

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

    def corners(self, height: float = 1.0) -> list[Point]:
        """With room in front for its label."""
        xs, zs = (-self.width / 2, self.width / 2), (-self.depth / 2, self.depth / 2)
        label = (self.x, -0.4 * self.is_shallow, self.z + self.depth / 2 + _LABEL_ROOM)  # Seen from low down.
        return [self._world(x, y, z) for x, y, z in product(xs, (0, height), zs)] + [label]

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
    foot = Mark(shifted(at, y=-0.49), 1.24, 1.24, faded(colour, 0.55), CLEAR, corner=0.24, yaw=yaw)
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


def scoreboard(layout: Layout, x: float, z: float, tokens: Sequence[TrackToken], rows: int) -> Rect:
    """A track whose tokens flip each time that they pass its end."""
    length, size = _TRACK_COLUMNS * rows, 0.66

    def space(value: int, height: float) -> Point:
        row, column = divmod(value % length, _TRACK_COLUMNS)
        across, down = column - (_TRACK_COLUMNS - 1) / 2, row - (rows - 1) / 2
        return (x + across * _TRACK_SPACE, height, z + down * _TRACK_SPACE)

    track = Ground(
        "scoreboard", Finish.TRACK, (x, 0.0, z), SCOREBOARD_WIDTH - 0.28, rows * _TRACK_SPACE + 0.02
    )
    layout.grounds.append(track)
    for value in range(length):
        layout.marks += numeral(str(value), space(value, ON_TABLE), 0.34, theme.INK, f"numeral {value}")
    stacked: Counter[int] = Counter()
    for token in tokens:
        below, is_face_up = stacked[token.value % length], token.value // length % 2 == 0
        at = space(token.value, below * TOKEN_HEIGHT * size)
        at = shifted(at, x=math.copysign(0.055, x - at[0]) * below)  # A pile leans in, so each colour shows.
        stacked[token.value % length] += 1
        layout.tokens.append(TokenView(token.id, at, token.colour, is_face_up, hops=True, size=size))
    return outer_edge(track)
