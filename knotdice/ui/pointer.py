"""The mouse and trackpad: each gesture goes to a control, to the scene or to the camera."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from knotdice.ui.controls import Control

if TYPE_CHECKING:
    from knotdice.ui.app import App

_SLOP = 6  # How far a press may wander and still be a click.
_ORBIT_PER_UNIT = 0.0065


@dataclass
class _Gesture:
    button: str
    start: tuple[float, float]
    shift: bool
    control: Control | None = None
    on_table: bool = False
    held_by_scene: bool = False
    dragging: bool = False


class Pointer:
    """Positions are framebuffer pixels from the top left. Buttons are `left`, `right` and `middle`."""

    def __init__(self, app: "App") -> None:
        self.at: tuple[float, float] | None = None
        self._app = app
        self._gesture: _Gesture | None = None

    def move(self, x: float, y: float) -> None:
        app, last, gesture = self._app, self.at, self._gesture
        with app.handling(hurry=False):
            self.at = at = (x / app.scale, y / app.scale)
            if gesture is None:
                if self._over_table():
                    app.scene.on_point(app.camera.ray(*at))
                return
            gesture.dragging |= math.dist(at, gesture.start) > _SLOP
            if gesture.control and gesture.control.point:
                gesture.control.point(*at, True)
            elif gesture.dragging and gesture.held_by_scene:
                app.scene.on_drag(app.camera.ray(*at))
            elif gesture.dragging and gesture.on_table and last:
                across, down = at[0] - last[0], at[1] - last[1]
                if gesture.shift or gesture.button == "middle":
                    app.camera.pan(across, down)
                else:
                    app.camera.orbit(-across * _ORBIT_PER_UNIT, down * _ORBIT_PER_UNIT)

    def press(self, x: float, y: float, button: str = "left", shift: bool = False) -> None:
        app = self._app
        with app.handling():
            self.at = at = (x / app.scale, y / app.scale)
            if self._gesture:
                if self._gesture.held_by_scene and button == "right":
                    app.scene.on_click(app.camera.ray(*at), button)
                return
            controls = app.screen.controls
            self._gesture = gesture = _Gesture(button, at, shift, on_table=self._over_table())
            if button == "left" and (control := controls.at(*at)):
                gesture.control = control
                if control.focusable:
                    controls.focus = control.name
                if control.point:
                    control.point(*at, shift)
            elif button == "left" and gesture.on_table and not shift:
                gesture.held_by_scene = app.scene.on_press(app.camera.ray(*at))

    def release(self, x: float, y: float, button: str = "left") -> None:
        app, gesture = self._app, self._gesture
        if gesture is None or gesture.button != button:
            return
        with app.handling(hurry=False):
            self.at = at = (x / app.scale, y / app.scale)
            self._gesture = None
            if gesture.control:
                control = app.screen.controls.at(*at)
                if (
                    control
                    and control.name == gesture.control.name
                    and control.activate
                    and not control.buffer
                ):
                    app.sound("tick", 0.5)
                    control.activate()
            elif gesture.held_by_scene and gesture.dragging:
                app.stage.let_go()
                app.scene.on_drop(app.camera.ray(*at) if self._over_table() else None)
            elif gesture.on_table and not gesture.dragging and not gesture.held_by_scene:
                app.scene.on_click(app.camera.ray(*at), button)

    def scroll(self, x: float, y: float, across: float, up: float, shift: bool = False) -> None:
        app = self._app
        with app.handling(hurry=False):
            self.at = at = (x / app.scale, y / app.scale)
            if not self._over_table():
                for scroller in app.screen.controls.shown_scrollers:
                    if scroller.rect.inset(-16).holds(*at):
                        scroller.move(-up * 48)
                return
            ray = app.camera.ray(*at)
            if app.scene.on_wheel(ray, up):
                return
            if shift:
                app.camera.pan(-across * 30, up * 30)
            elif abs(across) > abs(up):
                app.camera.orbit(across * 0.08, 0)
            else:
                hit = app.stage.pick(ray)
                spot = hit.at if hit else ray.meets_plane(app.camera.target, ray.origin - app.camera.target)
                app.camera.zoom(0.88 ** max(-8.0, min(up, 8.0)), spot)

    def cancel(self) -> None:
        """Forget a gesture whose end will not arrive, or no longer matters."""
        gesture, self._gesture = self._gesture, None
        if gesture and gesture.held_by_scene and gesture.dragging:
            self._app.stage.let_go()
            self._app.scene.on_drop(None)

    def _over_table(self) -> bool:
        return self.at is not None and not self._app.dialogs and not self._app.scene.controls.covers(*self.at)
