"""The mouse and trackpad: each gesture goes to a control, to the scene or to the camera."""

import math
from dataclasses import dataclass

from knotdice.stage.space import Rect
from knotdice.ui.bindings.in_force import Keys
from knotdice.ui.controls import Control
from knotdice.ui.director import Director
from knotdice.ui.input.wheel import Wheel

_SLOP, _FINGERS_SLOP = 6, 18  # How far a press may wander and still be a click.
_DOUBLE_CLICK_SECONDS, _DOUBLE_CLICK_REACH = 0.5, 10
_ORBIT_PER_UNIT = 0.0065


@dataclass
class _Click:
    """The last click, which the next may double."""

    at: tuple[float, float]
    target: object
    age: float | None = None  # It counts from the first frame after, however long the click took to handle.


@dataclass
class _ButtonHold:
    """A press of a button that has not yet been let go."""

    button: str
    start: tuple[float, float]
    shift: bool
    target: object
    control: Control | None = None
    on_table: bool = False
    held_by_scene: bool = False
    dragging: bool = False
    has_aimed: bool = False  # It is the first of two taps, and does no more.


class Pointer:
    """The mouse or trackpad, whose events it gives to a control, the scene or the camera.

    Positions are framebuffer pixels from the top left. Buttons are `left`, `right` and `middle`.

    A touch screen's pointer comes to each place only as it is pressed. With the setting for two taps, a
    scene is told nothing of where the pointer goes, and a press on a move that is not on show only aims it.
    """

    def __init__(self, director: Director) -> None:
        self._director = director
        self._stage, self._camera = director.world.stage, director.world.camera
        self._wheel = Wheel()
        self._gesture: _ButtonHold | None = None
        self._last_click: _Click | None = None
        director.cancel_gesture = self.cancel

    def advance(self, seconds: float, input_waiting: bool = False) -> None:
        if click := self._last_click:
            if click.age is not None:
                click.age += seconds
            elif not input_waiting:
                click.age = 0.0

    def forget_click(self) -> None:
        """The next press is not the second of a double-click."""
        self._last_click = None

    def move(self, x: float, y: float) -> None:
        director, last, gesture = self._director, self._director.pointer_at, self._gesture
        holds_something = gesture and (gesture.control or gesture.held_by_scene)
        with director.handling(hurry=False) if holds_something else director.pointing():
            at = self._go(x, y)
            if gesture is None:
                if not self._takes_two_taps:
                    self._point(at)
                return
            gesture.dragging |= math.dist(at, gesture.start) > (
                _FINGERS_SLOP if self._takes_two_taps else _SLOP
            )
            if gesture.control and gesture.control.point:
                gesture.control.point(*at, True)
            elif gesture.dragging and gesture.held_by_scene:
                director.scene.on_drag(self._camera.ray(*at))
            elif gesture.dragging and gesture.on_table and last:
                across, down = at[0] - last[0], at[1] - last[1]
                if gesture.shift or gesture.button == "middle":
                    self._camera.pan(across, down)
                else:
                    self._camera.orbit(-across * _ORBIT_PER_UNIT, down * _ORBIT_PER_UNIT)

    def press(self, x: float, y: float, button: str = "left", shift: bool = False) -> None:
        director, last = self._director, self._director.pointer_at
        with director.handling():
            at = self._go(x, y)
            director.screen.on_hands_elsewhere()
            Keys.pad_in_hand = None
            if self._gesture:
                if self._gesture.held_by_scene and button == "right":
                    director.scene.on_click(self._camera.ray(*at), button)
                return
            if at == last or self._takes_two_taps:
                self._hover(at)
            else:
                self._point(at)
            controls, target = director.screen.controls, self._target(at)
            if button == "left" and self._is_stray_second_click(at, target):
                return
            self._gesture = gesture = _ButtonHold(button, at, shift, target, on_table=self._over_table(at))
            if button == "left" and (control := controls.at(*at)):
                gesture.control = control
                if control.focusable:
                    controls.focus = control.id
                if control.point:
                    control.point(*at, shift)
            elif button == "left" and gesture.on_table and not shift:
                ray = self._camera.ray(*at)
                gesture.has_aimed = self._takes_two_taps and director.scene.on_aim(ray)
                gesture.held_by_scene = not gesture.has_aimed and director.scene.on_press(ray)

    def release(self, x: float, y: float, button: str = "left") -> None:
        director, gesture = self._director, self._gesture
        if gesture is None or gesture.button != button:
            return
        with director.handling(hurry=False):
            at, self._gesture = self._go(x, y), None
            self._last_click = _Click(at, gesture.target) if button == "left" else None
            if gesture.control:
                control = director.screen.controls.at(*at)
                if control and control.id == gesture.control.id and control.activate and not control.buffer:
                    director.shell.sound("tick", 0.5)
                    control.activate()
            elif gesture.held_by_scene and gesture.dragging:
                self._stage.let_go()
                director.scene.on_drop(self._camera.ray(*at) if self._over_table(at) else None)
            elif gesture.held_by_scene:
                director.scene.on_tap(self._camera.ray(*at))
            elif gesture.on_table and not (gesture.dragging or gesture.has_aimed):
                director.scene.on_click(self._camera.ray(*at), button)

    def scroll(self, x: float, y: float, across: float, up: float, shift: bool = False) -> None:
        director, camera = self._director, self._camera
        with director.handling(hurry=False):
            at = self._go(x, y)
            if not self._over_table(at):
                self._scroll_panels(at, up)
                director.repaint()
                director.paint()
                self._hover(at)  # Another row may have come under the pointer.
                return
            ray = camera.ray(*at)
            if director.scene.on_wheel(ray, up):
                return
            if shift:
                camera.pan(-across * 30, up * 30)
            elif abs(across) > abs(up):
                camera.orbit(across * 0.08, 0)
            else:
                hit = self._stage.pick(ray)
                spot = hit.at if hit else ray.meets_plane(camera.target, ray.origin - camera.target)
                camera.zoom(0.88 ** max(-8.0, min(up, 8.0)), spot)

    def _scroll_panels(self, at: tuple[float, float], up: float) -> None:
        controls = self._director.screen.controls
        if step := next(
            (each.on_notch for each in controls.every if each.on_notch and each.holds(*at)), None
        ):
            if notches := self._wheel.notches(up):
                step(1 if notches < 0 else -1)
                self._director.refresh()
            return
        for scroller in controls.shown_scrollers:
            if scroller.rect.inset(-16).holds(*at):
                scroller.move(-up * 48)

    def cancel(self) -> None:
        """Forget a gesture whose end will not arrive, or no longer matters."""
        gesture, self._gesture = self._gesture, None
        if gesture and gesture.held_by_scene and gesture.dragging:
            self._stage.let_go()
            self._director.scene.on_drop(None)

    @property
    def _takes_two_taps(self) -> bool:
        return self._director.shell.settings.two_taps

    def _point(self, at: tuple[float, float]) -> None:
        self._hover(at)
        if self._over_table(at):
            self._director.scene.on_point(self._camera.ray(*at))
        else:
            self._director.scene.on_point_away()

    def _hover(self, at: tuple[float, float]) -> None:
        director = self._director
        control = None if director.shell.dialogs else director.scene.controls.at(*at)
        director.scene.on_hover(control.id if control else "")

    def _go(self, x: float, y: float) -> tuple[float, float]:
        scale = self._director.display.scale
        self._director.pointer_at = at = (x / scale, y / scale)
        return at

    def _target(self, at: tuple[float, float]) -> object:
        """What a press here would be meant for."""
        control = self._director.screen.controls.at(*at)
        return (self._director.situation, control and control.id)

    def _is_stray_second_click(self, at: tuple[float, float], target: object) -> bool:
        """It has hard followed a click in the same place, and would land on what that one brought up."""
        click = self._last_click
        if click is None or (click.age or 0) > _DOUBLE_CLICK_SECONDS or target == click.target:
            return False
        return math.dist(at, click.at) <= _DOUBLE_CLICK_REACH

    def _over_table(self, at: tuple[float, float]) -> bool:
        """Beyond the window's edge there is more table, but nobody can see it."""
        in_sight = Rect(0, 0, *self._director.display.size).holds(*at)
        return in_sight and not self._director.shell.dialogs and not self._director.scene.controls.covers(*at)
