"""A race on the table: where the racers' mats lie, and what is marked on them."""

import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from knotdice.core.board import Board, Cell, Extent, beside
from knotdice.core.cube import Die
from knotdice.core.faces import Side
from knotdice.games.races.race import Phase
from knotdice.games.races.rules import ROLL_MILLISECONDS, KnotCall, Mat, S
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import (
    CLEAR,
    Colour,
    DieView,
    Ground,
    Layout,
    Mark,
    Shot,
    Tag,
    faded,
)
from knotdice.stage.space import Point, shifted
from knotdice.table.furniture import (
    DULL,
    ON_TABLE,
    dyed,
)
from knotdice.table.picture import Picture
from knotdice.table.surface import Surface
from knotdice.ui import theme

_GAP = 1
_LIFT = 1.06  # How high a held die is carried.
_JOINED = (0.55, 1.0, 0.6, 1.0)


def rows_of(seats: Sequence[int]) -> list[list[int]]:
    """Up to three mats lie side by side, and more in two rows."""
    across = len(seats) if len(seats) <= 3 else (len(seats) + 1) // 2
    return [list(seats[at : at + across]) for at in range(0, len(seats), across)]


@dataclass(frozen=True)
class MatPlaces:
    surfaces: dict[int, Surface]
    extent: Extent

    @classmethod
    def of(cls, mats: Mapping[int, Mat]) -> "MatPlaces":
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


class Cursor(NamedTuple):
    cell: Cell
    held: int | None = None
    advice: Sequence[Cell] = ()  # The cells that a hint speaks of.


@dataclass(frozen=True)
class RacePicture(Picture[S]):
    phase: Phase = Phase.WATCHING
    now: int = 0
    cursors: Mapping[int, Cursor] = field(default_factory=dict)
    false_callers: Collection[int] = ()  # Whose false call is still on show, as the race goes on.
    earlier_rolls: Counter[int] = field(default_factory=Counter)  # From the warm-up.
    hidden: bool = False  # The dice are not to be studied while the clock is stopped.

    def mats(self, state: S) -> dict[int, Mat]:
        """The mats that are on the table."""
        return dict(enumerate(state.mats))

    @abstractmethod
    def lay_extras(self, layout: Layout, state: S, places: MatPlaces) -> Sequence[Point]:
        """Whatever keeps the score. Gives the points to keep in view."""

    def opening(self) -> None:
        """No die is rolled until the race starts."""

    def die_view(self, die: Die, at: Point, yaw: float = 0.0, tint: Colour = CLEAR) -> DieView:
        view = super().die_view(die, at, yaw, tint)
        return view._replace(
            rolls=view.rolls + self.earlier_rolls[die.number], opacity=float(not self.hidden)
        )

    def layout(self, state: S) -> Layout:
        layout, mats = Layout(racing_roll=ROLL_MILLISECONDS / 1000), self.mats(state)
        places = MatPlaces.of(mats)
        for seat, mat in mats.items():
            surface, cursor = places.surfaces[seat], self.cursors.get(seat) if state.running else None
            _lay_mat(layout, surface, mat, seat, seat in state.racers or not state.running)
            layout.tags.append(Tag("", shifted(surface.origin, -0.55, 0, -0.9), seat))
            for cell, die, _ in mat.spots:
                if cursor and die.number == cursor.held:
                    layout.dice.append(self.die_view(die, shifted(surface.at(*cursor.cell), y=_LIFT)))
                else:
                    layout.dice.append(self.die_view(die, surface.at(*cell)))
            if self.hidden:
                continue
            if state.running and seat in state.racers and (cursor or self.phase is Phase.WATCHING):
                _mark_sides(layout, surface, self._lying(mat, cursor))
            if cursor:
                _mark_cursor(layout, surface, cursor, theme.SEATS[seat].glow)
            if state.last_call and state.last_call.seat == seat:
                self._mark_call(layout, surface, mat, state.last_call, state.running)
        layout.shot = Shot((*places.corners, *self.lay_extras(layout, state, places)), 0.0, math.radians(72))
        return layout

    def _lying(self, mat: Mat, cursor: Cursor | None) -> Board:
        """The dice that are neither rolling nor held."""
        landed, held = mat.board(max(self.now, self.match.time)), cursor.held if cursor else None
        return Board((cell, glyph) for cell, glyph in landed.items() if mat.by_cell[cell].die.number != held)

    def _mark_call(self, layout: Layout, surface: Surface, mat: Mat, call: KnotCall, running: bool) -> None:
        ended_the_round = not running and self.phase in (Phase.MOMENT, Phase.WATCHING)
        if call.correct and ended_the_round:
            layout.lights += surface.celebration({cell: die.number for cell, die, _ in mat.spots}, call.board)
        elif not call.correct and (ended_the_round or call.seat in self.false_callers):
            _mark_faults(layout, surface, call)


def _lay_mat(layout: Layout, surface: Surface, mat: Mat, seat: int, racing: bool) -> None:
    (width, height), (x, _, z) = mat.size, surface.origin
    middle = (x + (width - 1) / 2, ON_TABLE, z + (height - 1) / 2)
    felt = dyed(theme.SEATS[seat].glow if racing else DULL)
    layout.grounds.append(
        Ground(f"mat {seat}", Finish.FELT, shifted(middle, y=-ON_TABLE), width, height, tint=felt)
    )
    ruled = faded(theme.VELLUM, 0.13)
    layout.marks += [
        Mark((x + at - 0.5, ON_TABLE, middle[2]), 0.025, height, ruled) for at in range(1, width)
    ]
    layout.marks += [
        Mark((middle[0], ON_TABLE, z + at - 0.5), width, 0.025, ruled) for at in range(1, height)
    ]


def _mark_sides(layout: Layout, surface: Surface, board: Board) -> None:
    """A bead on each open side, a cross on each clash, and a small dot on each join."""
    layout.marks += map(surface.bead, board.open_ends)
    layout.marks += [surface.cross(edge)._replace(width=0.28, height=0.28) for edge in board.clashes]
    for x, y in board:
        for side in (Side.E, Side.S):
            if board.is_joined((x, y), side):
                other_x, other_y = beside((x, y), side)
                layout.marks.append(surface.figure((x + other_x) / 2, (y + other_y) / 2, 0.11, 0.11, _JOINED))


def _mark_faults(layout: Layout, surface: Surface, call: KnotCall) -> None:
    board = call.board
    layout.marks += [surface.bar(edge, theme.BRIGHT_RED, 0.7) for edge in board.open_ends + board.clashes]
    if not board.open_ends and not board.clashes:
        layout.marks += [surface.outline(cell, theme.BRIGHT_RED) for cell in min(board.designs, key=len)]


def _mark_cursor(layout: Layout, surface: Surface, cursor: Cursor, glow: Colour) -> None:
    ring = surface.outline(cursor.cell, glow)._replace(thickness=0.1, width=1.14, height=1.14)
    layout.marks += [ring._replace(line=theme.NIGHT, thickness=0.16, width=1.2, height=1.2), ring]
    if cursor.held is not None:
        layout.marks.append(
            ring._replace(at=shifted(ring.at, y=_LIFT), thickness=0.05, width=1.04, height=1.04)
        )
    layout.marks += [surface.lit(cell, theme.WHITE, 0.25) for cell in cursor.advice]
