"""Turning and tipping the dice of a stack, on the stack itself or on its net."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial

import numpy as np

from knotdice.core.board import STEPS, Cell
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, VIEWS, Die, Orientation, shown, spun
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, Face, Side
from knotdice.core.net import is_block, unfolded
from knotdice.core.solid import OuterFace, towards
from knotdice.puzzles.hints.hint import Pointing
from knotdice.puzzles.moves import Pin, Put
from knotdice.puzzles.play import picture
from knotdice.puzzles.play.tool import ANTICLOCKWISE, CLOCKWISE, PIN, PuzzleTool, arrow_keys
from knotdice.stage.colours import coloured_loops
from knotdice.stage.layout import Colour, Layout, faded
from knotdice.stage.space import Ray, Rect
from knotdice.table import panels
from knotdice.table.net_sheet import NetSheet
from knotdice.table.solids import Aim, Stand
from knotdice.ui import theme
from knotdice.ui.controls import Action, neighbour
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Painter

# Of the room. Only a block can be played on its net alone.
_NET_SHARE, _ELEVATIONS_SHARE = 0.6, 0.45
_TIPPING_DRAG = 0.4  # Of a face. Anything less is a hurried click.
_SHADE: Colour = (0.1, 0.12, 0.16, 0.46)


class Wrapping(PuzzleTool):
    slots = (
        KeySlot("arrows", "Cursor"),
        KeySlot("r", "Turn"),
        KeySlot("tab", "Next face"),
        KeySlot("space", "Pin", "Unpin"),
        KeySlot("v", "Turn over"),
    )
    cursor: OuterFace | None = None
    _stand = Stand()
    net: NetSheet | None = None
    _room: Rect | None = None  # That the net was fitted to.
    _grip: Ray | None = None  # Where a drag began, until it has tipped the die.
    _wheel = 0.0

    @cached_property
    def _net_cells(self) -> dict[OuterFace, Cell]:
        return {face: cell for cell, face in unfolded(self.puzzle.places).items()}

    def _sheet(self, room: Rect) -> NetSheet:
        if not self.net or self._room != room:
            share = _NET_SHARE if is_block(self.puzzle.places) else _ELEVATIONS_SHARE
            self._room, self.net = (
                room,
                NetSheet(self.puzzle.places, room._replace(width=room.width * share)),
            )
        return self.net

    def _outlines(self, pointing: Pointing | None) -> dict[OuterFace, Colour]:
        """The cursor's die has other faces, which change with it."""
        outlines = {}
        if self.cursor and not self.state.is_solved:
            others = picture.faces_of(self.state, [self.cursor.position])
            outlines = dict.fromkeys(others, faded(theme.GOLD, 0.6)) | {self.cursor: theme.GOLD}
        return outlines | picture.outlined(self.state, pointing)

    def layout(self, pointing: Pointing | None) -> Layout:
        layout = picture.solid_layout(self.state, self._stand)
        layout.marks += picture.outline_marks(self._outlines(None), self._stand)
        if pointing:
            layout.marks += picture.hint_marks(self.state, pointing, self._stand)
        return layout

    def viewport(self, room: Rect) -> Rect:
        left = self._sheet(room).rect.right + 10
        return room._replace(x=left, width=room.right - left)

    def paint(self, ui: Painter, room: Rect, pointing: Pointing | None) -> None:
        state, sheet = self.state, self._sheet(room)
        loops = state.solid.loops if state.is_solved or self.puzzle.loops is not None else ()
        lit = [(loop.pieces, colour) for loop, colour in coloured_loops(loops)]
        sure = () if state.is_solved else filter(state.is_sure, self.puzzle.places)
        shaded = {
            face: picture.PINNED if face.position in state.pins else _SHADE
            for face in picture.faces_of(state, sure)
        }
        sheet.paint(ui, state.solid, lit, {}, shaded)
        for face, colour in self._outlines(pointing).items():
            if place := sheet.place(face):
                ui.box(place.inset(-1), colour, 5, 3.5)
        for face in shaded:
            if face.position in state.pins and (place := sheet.place(face)):
                _dot(ui, place, 0.35, -0.35, 0.22, 0.22, theme.GOLD, theme.NIGHT)
        for (face, side), is_open in pointing.sides if pointing else ():
            if place := sheet.place(face):
                across, down = STEPS[side]
                size = (0.32, 0.32) if is_open else (0.16, 0.7) if across else (0.7, 0.16)
                _dot(ui, place, across / 2, down / 2, *size, *picture.SIDE_COLOURS[is_open])

    def actions(self) -> list[Action]:
        is_pinned = self.cursor and self.cursor.position in self.state.pins
        return [
            Action("turn", CLOCKWISE, "Turn", partial(self._turn, 1)),
            Action("turn back", ANTICLOCKWISE, "Turn back", partial(self._turn, -1), False),
            Action("next face", ("tab",), "Next face", partial(self._next_face, 1)),
            Action("previous face", ("shift+tab",), "Previous face", partial(self._next_face, -1), False),
            Action("tip up", ("w",), "Tip up", partial(self._tip, Side.N), False),
            Action("tip down", ("s",), "Tip down", partial(self._tip, Side.S), False),
            Action("tip right", ("d",), "Tip right", partial(self._tip, Side.E), False),
            Action("pin", PIN, "Unpin" if is_pinned else "Pin", self._pin),
            *arrow_keys("Cursor", self._step),
            *panels.face_keys(self._set_face),
        ]

    def views(self) -> list[Action]:
        def turn_over() -> None:
            self._stand = Stand() if self._stand.far else Stand.turned_over(self.puzzle.places)

        return [Action("turn over", ("v",), "Turn over", turn_over)]

    def go_to(self, at: Position) -> None:
        self.cursor = picture.faces_of(self.state, [at])[0]

    def _step(self, key: str) -> None:
        """The keys move over the net, since all of it is in sight."""
        fixed = self.puzzle.fixed
        places = {
            face: cell
            for face, cell in self._net_cells.items()
            if face == self.cursor or face.position not in fixed
        }
        if places:
            self.cursor = (
                neighbour(places, self.cursor, key)
                if self.cursor
                else min(places, key=lambda face: places[face][::-1])
            )

    def _lay(self, how: Callable[[OuterFace, Orientation], Orientation]) -> None:
        if not self.cursor:
            self._step("")
            return
        die = self.state.dice[self.cursor.position]
        self.make(Put(self.cursor.position, Die(die.number, how(self.cursor, die.orientation))))

    def _turn(self, quarters: int) -> None:
        self._lay(lambda face, now: spun(now, quarters, face.view))

    def _tip(self, side: Side) -> None:
        """The face rolls away over that side."""

        def tipped(face: OuterFace, now: Orientation) -> Orientation:
            axis = towards(face.view, side.turned(1))
            return spun(now, 1, next(view for view in VIEWS if view.normal == axis))

        self._lay(tipped)

    def _set_face(self, wanted: Face) -> None:
        def showing(face: OuterFace, now: Orientation) -> Orientation:
            if FACE_OF[shown(now, face.view)] is wanted:
                return spun(now, 1, face.view)
            return self._fitted(
                face, (each for each in ORIENTATIONS if FACE_OF[shown(each, face.view)] is wanted)
            )

        self._lay(showing)

    def _next_face(self, way: int) -> None:
        faces = list(Face)
        if self.cursor:
            self._set_face(
                faces[(faces.index(FACE_OF[self.state.solid.glyphs[self.cursor]]) + way) % len(faces)]
            )

    def _fitted(self, face: OuterFace, orientations: Iterable[Orientation]) -> Orientation:
        """The one that best agrees with the neighbours that are sure."""
        state, solid = self.state, self.state.solid
        rims = [(own, side) for own in picture.faces_of(state, [face.position]) for side in SIDES]
        wanted = {
            rim: solid.is_open(*far)
            for rim in rims
            if state.is_sure((far := solid.hull.meets[rim])[0].position)
        }
        return max(
            orientations,
            key=lambda each: sum(
                (side in OPEN_SIDES[shown(each, own.view)]) == is_open
                for (own, side), is_open in wanted.items()
            ),
        )

    def _pin(self) -> None:
        if self.cursor:
            self.make(Pin(self.cursor.position))

    def _on_the_net(self, ray: Ray) -> tuple[float, float] | None:
        x, y = self.world.camera.project(ray.origin + ray.direction).tolist()
        return (x, y) if self.net and self.net.rect.holds(x, y) else None

    def _take_aim(self, ray: Ray) -> Aim | None:
        spot = self._on_the_net(ray)
        aim = self.net.aim(*spot) if spot and self.net else self._stand.aim(ray, self.state.dice)
        self.cursor = aim.face if aim else self.cursor
        return aim

    def _dragged(self, face: OuterFace, start: Ray, end: Ray) -> tuple[float, float]:
        """How far east and south across the face, in faces."""
        if self.net and self._on_the_net(start) and (place := self.net.place(face)):
            one, other = self.world.camera.project([ray.origin + ray.direction for ray in (start, end)])
            across, down = (other - one) / place.width
            return (across, down)
        view = self._stand.view(face.view)
        first, last = (ray.meets_plane(self._stand.spot(Aim(face)), view.normal) for ray in (start, end))
        moved = np.zeros(3) if first is None or last is None else last - first
        return (float(moved @ view.east), -float(moved @ view.north))

    def on_point(self, ray: Ray) -> None:
        self._take_aim(ray)

    def on_press(self, ray: Ray) -> bool:
        """A fixed die on the stack is left for the camera to be dragged by."""
        aim = self._take_aim(ray)
        self._grip = ray if aim else None
        return bool(self._on_the_net(ray) or (aim and aim.face.position not in self.puzzle.fixed))

    def on_tap(self, ray: Ray) -> None:
        if self._grip:
            self._turn(1)

    def on_drag(self, ray: Ray) -> None:
        if self._grip and self.cursor:
            across, down = self._dragged(self.cursor, self._grip, ray)
            if max(abs(across), abs(down)) > _TIPPING_DRAG:
                self._grip = None
                self._tip(max(SIDES, key=lambda side: STEPS[side][0] * across + STEPS[side][1] * down))

    def on_drop(self, ray: Ray | None) -> None:
        if ray:
            self.on_tap(ray)

    def on_click(self, ray: Ray, button: str) -> None:
        if self._take_aim(ray):
            if button == "right":
                self._turn(-1)
            else:
                self._pin()

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        aim = self._take_aim(ray)
        if not aim or self.state.is_sure(aim.face.position):
            return self._on_the_net(ray) is not None
        self._wheel += steps  # A trackpad sends many small ones.
        if abs(self._wheel) >= 1:
            way, self._wheel = (1 if self._wheel < 0 else -1), 0.0
            self._next_face(way)
        return True


def _dot(
    ui: Painter,
    place: Rect,
    east: float,
    south: float,
    width: float,
    height: float,
    colour: Colour,
    line: Colour,
) -> None:
    """On a face of the net, in parts of its side."""
    (x, y), side = place.centre, place.width
    rect = Rect(x + (east - width / 2) * side, y + (south - height / 2) * side, width * side, height * side)
    ui.box(rect.inset(-1.5), line, side)
    ui.box(rect, colour, side)
