"""Turning and tipping the dice of a stack, on the stack itself or on its net."""

from collections.abc import Callable
from functools import partial

import numpy as np

from knotdice.core.board import STEPS
from knotdice.core.build import Position
from knotdice.core.cube import Orientation, shown, spun
from knotdice.core.faces import FACE_OF, SIDES, Face, Side
from knotdice.core.messages import msg
from knotdice.core.net import unfolded
from knotdice.core.solid import OuterFace, tipped
from knotdice.engine.moves import Move
from knotdice.puzzles.kinds.wrap.fitting import fitted, ways_of
from knotdice.puzzles.moves import PinDie, SetDie
from knotdice.puzzles.play import keys, marks
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.fits import Fits
from knotdice.stage.layout import Colour, Layout, faded
from knotdice.stage.space import Ray
from knotdice.table import panels
from knotdice.table.net_sheet import NetSheet
from knotdice.table.solids import Aim, Stand
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.table.tools.ways import Listed, way_actions
from knotdice.ui import theme
from knotdice.ui.controls import Action, neighbour
from knotdice.ui.input.journey import Journey
from knotdice.ui.input.wheel import Wheel

_TIPPING_DRAG = 0.4  # Of a face. Anything less is a hurried click.


class WrapTool(Tool):
    """A cursor on one outer face of a stack, and which way up the stack is."""

    table: Table[PuzzleState]

    def __init__(self, table: Table[PuzzleState]) -> None:
        super().__init__(table)
        self.cursor: OuterFace | None = None
        self.stand = Stand()
        self.net: NetSheet | None = None  # As the presenter has fitted it to the window.
        self._puzzle = table.state.puzzle
        self.net_cells = {face: cell for cell, face in unfolded(self._puzzle.places).items()}
        self._grip: Ray | None = None  # Where a drag began, until it has tipped the die.
        self._wheel = Wheel()
        self._taken: tuple[Position, PuzzleState] | None = None  # The last way's die, and what it led to.
        self._journey = Journey[OuterFace](table.clock)

    @property
    def selection(self) -> object:
        return self.cursor

    def reset(self) -> None:
        self._journey.end()

    def outlines(self) -> dict[OuterFace, Colour]:
        """The cursor's die has other faces, which change with it."""
        if not self.cursor:
            return {}
        others = marks.faces_of(self._puzzle, [self.cursor.position])
        return dict.fromkeys(others, faded(theme.GOLD, 0.6)) | {self.cursor: theme.GOLD}

    def decorate(self, layout: Layout) -> None:
        layout.marks += marks.outlines(self.outlines(), self.stand)

    def show_move(self, move: Move) -> None:
        if isinstance(move, SetDie | PinDie):
            self.cursor = marks.faces_of(self._puzzle, [move.at])[0]

    def turn_over(self) -> None:
        self.stand = Stand() if self.stand.far else Stand.turned_over(self._puzzle.places)

    def actions(self) -> list[Action]:
        is_pinned = self.cursor is not None and self.cursor.position in self.table.state.pins
        return [
            Action("turn", keys.CLOCKWISE_KEYS, keys.TURN, partial(self._turn, 1)),
            Action("turn back", keys.ANTICLOCKWISE_KEYS, keys.TURN_BACK, partial(self._turn, -1), False),
            Action("next face", ("tab",), keys.NEXT_FACE, partial(self._next_face, 1)),
            Action("previous face", ("shift+tab",), keys.PREVIOUS_FACE, partial(self._next_face, -1), False),
            *way_actions(self._try_ways),
            Action("tip up", ("w",), msg("Tip up"), partial(self._tip, Side.N), False),
            Action("tip down", ("s",), msg("Tip down"), partial(self._tip, Side.S), False),
            Action("tip right", ("d",), msg("Tip right"), partial(self._tip, Side.E), False),
            keys.pin_action(is_pinned, self._pin),
            *keys.arrow_actions(self._step),
            *panels.face_keys(self._set_face),
        ]

    def _step(self, key: str) -> None:
        """The keys move over the net, since all of it is in sight."""
        fixed = self._puzzle.fixed
        places = {
            face: cell
            for face, cell in self.net_cells.items()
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
        die = self.table.state.dice[self.cursor.position]
        self.table.attempt(SetDie(self.cursor.position, die.number, how(self.cursor, die.orientation)))

    def _turn(self, quarters: int) -> None:
        self._lay(lambda face, now: spun(now, quarters, face.view))

    def _tip(self, side: Side) -> None:
        """The face rolls away over that side."""
        self._lay(lambda face, now: tipped(now, side, face.view))

    def _set_face(self, wanted: Face) -> None:
        def showing(face: OuterFace, now: Orientation) -> Orientation:
            if FACE_OF[shown(now, face.view)] is wanted:
                return spun(now, 1, face.view)
            return fitted(self.table.state, face, wanted)

        self._lay(showing)

    def _next_face(self, way: int) -> None:
        faces = list(Face)
        if self.cursor:
            now = FACE_OF[self.table.state.solid.glyphs[self.cursor]]
            self._set_face(faces[(faces.index(now) + way) % len(faces)])

    @property
    def listed(self) -> Listed | None:
        """The cursor's die, if it is free."""
        state, face = self.table.state, self.cursor
        if not face or state.is_sure(face.position):
            return None
        fits, own = ways_of(state, face), state.orientations[face.position]
        return Listed(fits, own, self._is_under_way(face.position), partial(self._take, fits))

    def _is_under_way(self, at: Position) -> bool:
        return self._taken is not None and self._taken[0] == at and self._taken[1] is self.table.state

    def _try_ways(self, by: int) -> None:
        if listed := self.listed:
            listed.step(by)
        else:
            self._lay(lambda _, now: now)  # It finds a cursor, or says why the die cannot be moved.

    def _take(self, fits: Fits, number: int) -> None:
        """A run of these is one move, for Undo."""
        at, way = fits.face.position, fits.ways[number].orientation
        if way != (die := self.table.state.dice[at]).orientation:
            if self._is_under_way(at):
                self.table.match.undo()
            self.table.attempt(SetDie(at, die.number, way))
            self._taken = (at, self.table.state)

    def _pin(self) -> None:
        if self.cursor:
            self.table.attempt(PinDie(self.cursor.position))

    def _on_the_net(self, ray: Ray) -> tuple[float, float] | None:
        x, y = self.table.world.camera.project(ray.origin + ray.direction).tolist()
        return (x, y) if self.net and self.net.rect.holds(x, y) else None

    def take_aim(self, ray: Ray) -> Aim | None:
        spot = self._on_the_net(ray)
        aim = self.net.aim(*spot) if spot and self.net else self.stand.aim(ray, self.table.state.dice)
        self.cursor = self._journey.cross(self.cursor, aim and aim.face)
        return aim

    def _dragged(self, face: OuterFace, start: Ray, end: Ray) -> tuple[float, float]:
        """How far east and south across the face, in faces."""
        if self.net and self._on_the_net(start) and (place := self.net.place(face)):
            one, other = self.table.world.camera.project([ray.origin + ray.direction for ray in (start, end)])
            across, down = (other - one) / place.width
            return (across, down)
        view = self.stand.view(face.view)
        first, last = (ray.meets_plane(self.stand.spot(Aim(face)), view.normal) for ray in (start, end))
        moved = np.zeros(3) if first is None or last is None else last - first
        return (float(moved @ view.east), -float(moved @ view.north))

    def on_point(self, ray: Ray) -> None:
        self.take_aim(ray)

    def on_point_away(self) -> None:
        self.cursor = self._journey.arrive(self.cursor)

    def on_press(self, ray: Ray) -> bool:
        """A fixed die on the stack is left for the camera to be dragged by."""
        aim = self.take_aim(ray)
        self._grip = ray if aim else None
        return bool(self._on_the_net(ray) or (aim and aim.face.position not in self._puzzle.fixed))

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

    def on_click(self, ray: Ray, button: str) -> bool:
        """The left button comes here only with Shift held."""
        if not self.take_aim(ray):
            return False
        if button == "right":
            self._turn(-1)
        else:
            self._pin()
        return True

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        aim = self.take_aim(ray)
        if not aim or self.table.state.is_sure(aim.face.position):
            return self._on_the_net(ray) is not None
        if notches := self._wheel.notches(steps):
            self._try_ways(1 if notches < 0 else -1)
        return True
