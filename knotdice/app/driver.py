"""Hands the window's events to the app, and wakes only when the app has something to do."""

import gc
import time
from collections.abc import Callable

import moderngl
import pyglet

from knotdice.app import key_names
from knotdice.app.app import App
from knotdice.app.exits import Exits
from knotdice.app.gamepads import Gamepads
from knotdice.app.icon import icon
from knotdice.app.router import AppRouter
from knotdice.app.speaker import Speaker
from knotdice.app.systems.system import Key, System
from knotdice.core.messages import msg
from knotdice.ui import theme
from knotdice.ui.bindings.in_force import Keys

# The swap waits for the display, which so paces the frames. This is for where it does not.
_SHORTEST_FRAME = 1 / 250
# Cocoa hands over one event at a time. So a frame waits for a moment with none, though not for long.
_MOMENT, _LONGEST_INTAKE = 0.0005, 0.008
_BUTTONS = {1: "left", 2: "middle", 4: "right"}
_SHIFT, _CONTROL = 1, 2


class _Alarm(pyglet.event.EventDispatcher):
    """A target for posted events, which are the only way for another thread to reach the event loop."""

    event_types = ["on_ring"]  # noqa: RUF012


class Driver:
    """The link between window and app, and the system's `Listener`. Its `on_` methods handle events."""

    def __init__(self, system: System, context: moderngl.Context, app: App) -> None:
        self._system, self._window, self._context, self._app = system, system.window, context, app
        self._then = time.perf_counter()
        self._tick_is_due = False
        self._has_input = False  # Since the last tick.
        self._intake_began: float | None = None
        self._flipped_at: float | None = None  # Of the last frame, if an animation goes on from it.
        self._has_strayed = False  # The pointer has moved with no button down, and the app has not been told.
        self._held: dict[int, str] = {}  # The position that each key had when it went down.
        self._buttons: dict[int, str] = {}
        self._pointer = (0.0, 0.0)
        self._full_screen, self._windowed_size = False, system.size
        self._alarm = alarm = _Alarm()
        alarm.push_handlers(on_ring=self._soon)
        app.jobs.wake = wake = lambda: pyglet.app.platform_event_loop.post_event(alarm, "on_ring")
        self._exits = exits = Exits(self._shut_down, wake)
        self._speaker = Speaker(time.perf_counter)
        self._pads = Gamepads(
            exits.guarded(self._pad_button),
            exits.guarded(self._pads_changed),
            exits.guarded(self._unknown_pad),
        )
        app.keyboard.clipboard = system.clipboard
        app.shell.speaker = self._speaker.play
        app.shell.on_settings.append(self._soon)
        app.shell.key_labels = system.labels()
        if system.has_command_key:
            Keys.writing = key_names.on_a_mac
        handlers = {name: exits.guarded(getattr(self, name)) for name in dir(self) if name.startswith("on_")}
        # pyglet's own handlers would close the window at once.
        self._window.on_close = self._window.on_key_press = lambda *_: None
        system.listen(self, exits)
        self._window.push_handlers(**handlers)  # These run first, so a turn of the wheel has its place.

    def run(self, first: Callable[[AppRouter], None]) -> None:
        with self._exits.covering():
            first(self._app.router)
            self._soon()
            # These are slow to start, so they wait until the first frame is up.
            pyglet.clock.schedule_once(lambda _: self._finish_starting(), 0.2)
            pyglet.clock.schedule_once(lambda _: self._speaker.connect(), 0.3)
            pyglet.clock.schedule_once(lambda _: self._pads.watch(), 0.4)
            pyglet.app.run(None)

    def _finish_starting(self) -> None:
        gc.freeze()  # What has been loaded stays, so no collection need look through it.
        gc.enable()
        side = self._system.icon_pixels
        self._window.set_icon(pyglet.image.ImageData(side, side, "RGBA", icon(side).tobytes(), -4 * side))

    def _shut_down(self) -> None:
        self._app.shell.on_settings.clear()  # Nothing more is drawn, and there may be no display to draw on.
        try:
            width, height = self._windowed_size
            if width >= theme.SMALLEST_SCREEN[0] / 2 and height >= theme.SMALLEST_SCREEN[1] / 2:
                self._app.shell.change_settings(window_width=width, window_height=height)
        finally:
            self._speaker.close()
            self._app.shut_down()
            self._pads.close()

    def _catch_up(self, input_waiting: bool = False) -> None:
        now = time.perf_counter()
        elapsed, self._then = now - self._then, now
        if self._has_strayed:
            self._has_strayed = False
            self._app.pointer.move(*self._pointer)
        self._app.advance(elapsed, input_waiting)

    def _soon(self) -> None:
        if not self._tick_is_due:
            self._tick_is_due = True
            pyglet.clock.unschedule(self._tick)
            pyglet.clock.schedule_once(self._tick, 0)
            self._system.wake()

    def _input(self) -> App:
        self._catch_up(input_waiting=True)
        self._has_input = True
        self._soon()
        return self._app

    def _tick(self, _: float) -> None:
        self._tick_is_due = False
        if self._exits.leaving or not self._app.router.running:
            pyglet.app.exit()
        elif self._is_taking_input():
            self._tick_is_due = True
            self._tick_in(_MOMENT)
        else:
            self._exits.guarded(self._frame)()

    def _is_taking_input(self) -> bool:
        had_input, self._has_input, now = self._has_input, False, time.perf_counter()
        began = self._intake_began or now
        self._intake_began = began if had_input and now < began + _LONGEST_INTAKE else None
        return self._intake_began is not None

    def _tick_in(self, seconds: float) -> None:
        pyglet.clock.get_default().update_time()  # Or pyglet would count from when it began this tick.
        pyglet.clock.schedule_once(self._tick, seconds)

    def _frame(self) -> None:
        app, window = self._app, self._window
        self._keep_shape()
        self._catch_up()
        if has_drawn := not app.minimised:
            window.switch_to()
            if has_drawn := app.draw(self._context.screen):
                window.flip()
        self._time_frame(has_drawn)
        if not app.router.running:
            self._soon()
        elif not self._tick_is_due and (wait := app.next_wake()) is not None:
            spent = time.perf_counter() - self._then  # Since the app's clock was read.
            self._tick_in(max(wait - spent, _SHORTEST_FRAME - spent, 0) + _MOMENT)

    def _time_frame(self, has_drawn: bool) -> None:
        last, now = self._flipped_at, time.perf_counter()
        self._flipped_at = now if has_drawn and self._app.is_animating else None
        if has_drawn and last is not None:
            self._app.display.quality.note_frame(now - last)

    def _keep_shape(self) -> None:
        """The setting for full screen and the window follow each other, whichever changed."""
        app, system, window = self._app, self._system, self._window
        if app.shell.settings.full_screen != self._full_screen:
            self._full_screen = not self._full_screen
            system.set_full_screen(self._full_screen)
        elif system.is_full_screen != self._full_screen:
            self._full_screen = not self._full_screen
            app.shell.change_settings(full_screen=self._full_screen)
        width, height = (max(1, each) for each in window.get_framebuffer_size())
        if ((width, height), window.scale) != (app.display.pixels, app.display.density):
            app.resize((width, height), window.scale)
        # A window manager may change the size a moment before or after the state.
        if not self._full_screen and (width, height) != (window.screen.width, window.screen.height):
            self._windowed_size = system.size

    def _point(self, x: float, y: float) -> tuple[float, float]:
        """In pixels from the top left. During a drag it may be outside the window."""
        width, height = self._window.get_framebuffer_size()
        ratio = width / max(1, self._window.width)
        self._pointer = (x * ratio, height - 1 - y * ratio)
        return self._pointer

    def _pad_button(self, number: int, button: str, down: bool) -> None:
        self._input().keyboard.pad(number, button, down)

    def _pads_changed(self, makes: dict[int, str]) -> None:
        app, numbers = self._input(), set(makes)
        Keys.pad_makes = makes
        if Keys.pad_in_hand not in numbers:
            Keys.pad_in_hand = None
        before, app.shell.pads = app.shell.pads, numbers
        for number in numbers - before:
            app.shell.notify(msg("Gamepad {number} is ready.", number=number + 1))
        for number in before - numbers:
            app.shell.notify(msg("Gamepad {number} was unplugged.", number=number + 1))
            app.interrupt()
        app.director.refresh()  # A race's mats speak of the pads.

    def _unknown_pad(self, name: str) -> None:
        advice = msg(
            "The game does not know the gamepad “{name}”. Try its Xbox mode, if it has one.", name=name
        )
        self._input().shell.notify(advice)

    def key_down(self, key: Key) -> None:
        app = self._input()
        app.shell.key_labels = labels = self._system.labels()
        name, bound = key_names.name(key, labels), " ".join(app.shell.settings.race_keys).split()
        # A racer may brush Control and lose nothing by it. Command is meant, and is no racer's press.
        is_command = key.control and self._system.has_command_key
        self._held[key.code] = name if is_command else key_names.position(key, bound, not app.shell.dialogs)
        app.keyboard.press(name, self._held[key.code])

    def key_up(self, code: int) -> None:
        if code in self._held:
            self._input().keyboard.release(self._held.pop(code))

    def typed(self, text: str) -> None:
        if any(letter >= " " and letter != "\x7f" for letter in text):
            self._input().keyboard.type(text)

    def scrolled(self, across: float, up: float, shift: bool) -> None:
        self._input().pointer.scroll(*self._pointer, across, up, shift)

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        """A mouse may report a thousand times a second, and only where it has got to matters."""
        self._point(x, y)
        self._has_strayed = self._has_input = True
        self._soon()

    def on_mouse_drag(self, x: float, y: float, *_: object) -> None:
        self._input().pointer.move(*self._point(x, y))

    def on_mouse_enter(self, x: float, y: float) -> None:
        self._point(x, y)

    def on_mouse_scroll(self, x: float, y: float, *_: object) -> None:
        self._point(x, y)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._buttons[button] = self._system.pointer_button(_BUTTONS[button], bool(modifiers & _CONTROL))
            self._input().pointer.press(*self._point(x, y), self._buttons[button], bool(modifiers & _SHIFT))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in self._buttons:
            self._input().pointer.release(*self._point(x, y), self._buttons.pop(button))

    def on_deactivate(self) -> None:
        for code in list(self._held):  # Their releases will go to another window.
            self.key_up(code)
        self._input().interrupt()

    def on_hide(self) -> None:
        self.on_deactivate()
        self._app.minimised = True

    def on_show(self) -> None:
        self._input().minimised = False
        self.on_expose()

    def on_expose(self, *_: object) -> None:
        self._input().director.needs_frame = True

    on_resize = on_scale = on_expose

    def on_activate(self) -> None:
        self._app.shell.key_labels = self._system.labels()
        self._input().director.repaint()

    def on_close(self) -> None:
        app = self._input()
        with app.director.handling(hurry=False):
            app.router.quit()
