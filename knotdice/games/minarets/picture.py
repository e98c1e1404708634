"""Minarets on the table: pools in front of the seats, and buildings between them that face the centre."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from knotdice.core.board import Board, Extent
from knotdice.core.words import counted
from knotdice.engine.moves import Move
from knotdice.engine.pieces import Page
from knotdice.engine.placement import GROUND
from knotdice.games.minarets.rules import (
    AddToBuilding,
    BuildingScore,
    Minarets,
    MinaretsState,
    score_buildings,
)
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import (
    Colour,
    Ground,
    Layout,
    Shape,
    Shot,
    Tag,
    faded,
)
from knotdice.stage.space import Point, shifted, yawed
from knotdice.table.furniture import (
    UNDER_TRAYS,
    Tray,
    plinth,
)
from knotdice.table.picture import Picture, copy_number
from knotdice.table.surface import Surface, working_area
from knotdice.ui import theme

LETTERS = "ABCD"
FOUNDATION_COLOUR: Colour = (0.4, 0.72, 1.0, 1.0)
_MOST_OBLIQUE = math.radians(26)  # The most that one of the mover's buildings faces away from the camera.
_LEAST_SITE = Extent(-2, -2, 2, 0)
_LENS = math.radians(24)
_POOL_SPACING = 1.3
_PLACED_HOLD = 0.35


class Overview(Enum):
    MOVER = auto()  # The mover's two buildings, or at the end of a round the skyline.
    ALL = auto()


class CloseUp(NamedTuple):
    building: int


View: TypeAlias = Overview | CloseUp


class _Framing(NamedTuple):
    buildings: tuple[int, ...]  # The rest are hidden, since they would stand between the camera and the play.
    yaw: float
    pitch: float
    label_height: float = 1.25  # Above a building's top, in dice.


def pool_id(seat: int) -> str:
    return f"pool {seat}"


def _label(building: int, score: BuildingScore) -> str:
    return f"Building {LETTERS[building]}: {counted(score.points, 'point')}".replace("-", "−")


def _middle(extent: Extent) -> float:
    return (extent.left + extent.right) / 2


def _area(building: Page) -> Extent:
    return working_area([cell for cell, _ in building.placed], _LEAST_SITE)


def _mark_score(layout: Layout, surface: Surface, score: BuildingScore) -> None:
    for x, y in score.foundations:
        strip = surface.figure(x, y + 0.42, 0.9, 0.15, FOUNDATION_COLOUR, theme.NIGHT)
        layout.marks.append(strip._replace(thickness=0.015))
    for x, y in (cell for cell in score.minarets if cell[1] < GROUND):
        spire = surface.figure(x, y - 0.72, 0.36, 0.42, theme.GOLD, faded(theme.NIGHT, 0.7))
        layout.marks.append(spire._replace(shape=Shape.ARROW, thickness=0.02))
    layout.marks += map(surface.cross, score.unfinished)


@dataclass(frozen=True)
class MinaretsPicture(Picture[MinaretsState]):
    view: View = Overview.MOVER

    @property
    def game(self) -> Minarets:
        assert isinstance(self.match.game, Minarets)
        return self.match.game

    def boards(self, state: MinaretsState) -> dict[int, tuple[Surface, Board]]:
        own = self.game.buildings_of(state.turn)
        return {building: (self._site(state, building), state.buildings[building].board) for building in own}

    def layout(self, state: MinaretsState) -> Layout:
        return self._skyline(state) if state.round_over and self.view is Overview.MOVER else self._city(state)

    def beats(self, before: MinaretsState, seat: int, move: Move) -> list[Layout]:
        """The die is set down before the camera swings to the next player, or cuts to the skyline."""
        if not isinstance(move, AddToBuilding):
            return []
        return [replace(self._city(replace(self.match.state, turn=seat)), hold=_PLACED_HOLD)]

    def _framing(self, state: MinaretsState) -> _Framing:
        if isinstance(self.view, CloseUp):
            return _Framing((self.view.building,), self._bearing(self.view.building + 0.5), math.radians(24))
        if self.view is Overview.ALL:
            return _Framing(tuple(range(self.game.players)), self._bearing(0), math.radians(52), 2.4)
        return _Framing(self.game.buildings_of(state.turn), self._bearing(state.turn), math.radians(31))

    def _bearing(self, place: float) -> float:
        """The yaw that faces the centre from this place round the table. Seats are at whole places."""
        return -math.tau * place / self.game.players

    def _pool(self, seat: int) -> Tray:
        size, yaw = self.game.pool_size, self._bearing(seat)
        columns = 2 if size == 4 else 3
        rows = size // columns
        # Far enough out that its inner corners clear its neighbours', which lie at a sharper angle with four.
        clearance = 0.42 + (0.4 if self.game.players == 3 else 0.67) * columns
        x, _, z = yawed((0, 0, -(0.67 * rows + clearance)), yaw)
        return Tray(pool_id(seat), x, z, columns, rows, _POOL_SPACING, yaw, is_shallow=True)

    def _radius(self, state: MinaretsState) -> float:
        """Buildings move out from the centre as they widen, so that no pool hides them."""
        pool, widest = self._pool(0), max(_area(building).width for building in state.buildings)
        behind_the_pools = math.hypot(pool.x, pool.z) + pool.depth / 2 + 1.3
        sideways = pool.width / 2 + widest / 2 * math.cos(_MOST_OBLIQUE)
        return max(behind_the_pools, sideways / math.sin(math.pi / self.game.players))

    def _swivel(self, state: MinaretsState, building: int) -> float:
        """No one camera can see two buildings face on, so the mover's two turn part of the way towards it."""
        left, right = self.game.buildings_of(state.turn)
        way = {left: 1, right: -1}.get(building, 0) if self.view is Overview.MOVER else 0
        return way * (math.pi / self.game.players - _MOST_OBLIQUE)

    def _site(self, state: MinaretsState, building: int) -> Surface:
        bearing = self._bearing(building + 0.5)
        yaw, centre = bearing + self._swivel(state, building), yawed((0, 0, -self._radius(state)), bearing)
        to_origin = yawed((-_middle(_area(state.buildings[building])), 0, 0), yaw)
        return Surface(shifted(centre, *to_origin), yaw, upright=True)

    def _city(self, state: MinaretsState) -> Layout:
        layout, framing = Layout(), self._framing(state)
        subject = self._lay_pools(layout, state, framing.yaw)
        for number, score in enumerate(score_buildings(state.buildings)):
            building, surface = state.buildings[number], self._site(state, number)
            layout.dice += self.on_board(surface, building.placed)
            if number not in framing.buildings:
                layout.change_dice(set(building.numbers.values()), opacity=0)
                continue
            area = _area(building)
            layout.grounds.append(
                plinth(f"site {number}", surface.at(_middle(area), 0), area.width, surface.yaw)
            )
            _mark_score(layout, surface, score)
            label_at = surface.at(_middle(area), -score.height - framing.label_height)
            layout.tags.append(Tag(_label(number, score), label_at, id=f"site {number}"))
            subject += surface.corners(area._replace(top=min(area.top, -score.height - 1)))
        width = 2 * self._radius(state) + 6
        layout.grounds.append(Ground("court", Finish.TILES, (0, UNDER_TRAYS, 0), width, width))
        layout.shot = Shot(tuple(subject), framing.yaw, framing.pitch, _LENS)
        return layout

    def _lay_pools(self, layout: Layout, state: MinaretsState, camera_yaw: float) -> list[Point]:
        """Gives the points to keep in view. A close-up leaves the pools out, and unnamed."""
        subject: list[Point] = []
        in_view = not isinstance(self.view, CloseUp)
        for seat, pool in enumerate(state.pools):
            tray = self._pool(seat)
            label_at = shifted((tray.x, 0, tray.z), *yawed((0, 0, tray.depth / 2 + 0.5), camera_yaw))
            is_moving = seat == state.turn and not state.round_over
            tray.lay(layout, self.name(seat) if in_view else "", seat, is_moving, label_at)
            layout.dice += self.on_tray(tray, pool)
            subject += [*tray.corners()[:-1], shifted(label_at, y=-0.6)] if in_view else []
        return subject

    def _skyline(self, state: MinaretsState) -> Layout:
        """All the buildings in a row, face on, each above the names of its two builders."""
        layout, subject, left = Layout(), [], 0.0
        for number, (building, score) in enumerate(
            zip(state.buildings, score_buildings(state.buildings), strict=True)
        ):
            extent = Extent.of(building.board or [(0, 0)])
            width = max(extent.width, 3)
            middle = _middle(extent)
            surface = Surface((left + width / 2 - middle, 0, 0), upright=True)
            layout.dice += [
                die._replace(number=copy_number(die.number))
                for die in self.on_board(surface, building.placed)
            ]
            _mark_score(layout, surface, score)
            layout.tags.append(Tag(_label(number, score), surface.at(middle, -score.height - 1.1)))
            for seat in (number, (number + 1) % self.game.players):
                layout.tags.append(Tag(self.name(seat), (left + width / 2, 0, 1.2), seat))
            subject += [
                (left, 0, 3),
                (left + width, score.height + 1.8, 0.5),
                (left, 0, -0.5),
                (left + width, 0, 3),
            ]
            left += width + 1
        layout.grounds.append(Ground("street", Finish.TILES, (left / 2 - 0.5, UNDER_TRAYS, 0.5), left + 1, 5))
        layout.shot = Shot(tuple(subject), 0.0, math.radians(16))
        return layout
