"""What the app shows: one scene, which owns the table, and any dialogs on top of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from knotdice.render.layout import Layout
from knotdice.render.space import Ray, Rect
from knotdice.ui.controls import Action, Controls
from knotdice.ui.painter import Painter

if TYPE_CHECKING:
    from knotdice.ui.app import App


class Screen:
    has_menu_keys = True  # Arrows and Tab move a focus, and Enter presses what has it.

    def __init__(self, app: "App") -> None:
        self.app = app
        self.controls = Controls()

    def paint(self, ui: Painter) -> None:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        return []

    def on_raw_key(self, position: str, down: bool) -> bool:
        """A key by its place on the keyboard, or a gamepad's button as in `pad0:a`. True if it is used up."""
        return False


class Timer(NamedTuple):
    due: float
    run: Callable[[], object]
    for_held_key: bool


class Scene(Screen):
    """Its clock stops while a dialog is open."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.clock = 0.0
        self.timers: dict[str, Timer] = {}
        self.awaits_stage = False

    def layout(self) -> Layout:
        return Layout()

    def viewport(self, width: float, height: float) -> Rect:
        """The part of the window that panels leave for the table."""
        return Rect(0, 0, width, height)

    def later(self, name: str, seconds: float, run: Callable[[], object], for_held_key: bool = False) -> None:
        """A timer replaces any other of the same name."""
        self.timers[name] = Timer(self.clock + seconds, run, for_held_key)

    def release_keys(self) -> None:
        self.timers = {name: timer for name, timer in self.timers.items() if not timer.for_held_key}

    def on_enter(self) -> None:
        pass

    def on_leave(self) -> None:
        pass

    def on_still(self) -> None:
        """Everything has arrived, after `awaits_stage` was set."""

    def on_interrupt(self) -> None:
        """The window has lost the focus or been minimised."""

    def on_close_request(self) -> None:
        self.app.quit()

    def on_point(self, ray: Ray) -> None:
        pass

    def on_press(self, ray: Ray) -> bool:
        """True if the scene takes hold of something, so that dragging is not the camera's."""
        return False

    def on_drag(self, ray: Ray) -> None:
        pass

    def on_drop(self, ray: Ray | None) -> None:
        """The end of a drag. There is no ray if it ended off the table."""

    def on_click(self, ray: Ray, button: str) -> None:
        pass

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        return False
