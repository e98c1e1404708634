"""The pyglet window: it hands its events to the app, and wakes only when the app has something to do."""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

import moderngl
import pyglet

from knotdice.app.app import App
from knotdice.app.devices import Gamepads, Speaker
from knotdice.bots.thinker import Thinker
from knotdice.core.errors import KnotDiceError
from knotdice.render.gl import NoOpenGLError
from knotdice.store.files import home
from knotdice.store.settings import SettingsFile
from knotdice.ui import sprites, theme
from knotdice.ui.router import Router
from knotdice.ui.text.editing import Clipboard

FRAME_SECONDS = 1 / 60
_BUTTONS = {1: "left", 2: "middle", 4: "right"}
_SHIFT, _CONTROL, _ALT, _COMMAND = 1, 2, 4, 64


def open_window(first: Callable[[Router], None]) -> None:
    """Play until the player quits. `first` takes the app to its first scene."""
    settings_file = SettingsFile(home())
    settings = settings_file.values
    window, context = _create((settings.window_width, settings.window_height))
    app = App(context, home(), settings_file, Thinker(), window.get_framebuffer_size(), window.scale)
    try:
        first(app.router)
        _Driver(window, context, app).run()
    finally:
        app.shut_down()
        window.close()


def _create(size: tuple[int, int]) -> tuple[Any, moderngl.Context]:
    pyglet.options.shadow_window = pyglet.options.debug_gl = False
    pyglet.options.dpi_scaling = "scaled"
    no_display = KnotDiceError(
        "there is no display to open a window on.\n"
        "Start it from a desktop (Linux needs X11 or XWayland, and the package libx11-6 or libX11); "
        "check, picture and simulate need none."
    )
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise no_display
    try:
        screen = pyglet.display.get_display().get_default_screen()
    except Exception as error:
        raise (NoOpenGLError(error) if "GL" in str(error) else no_display) from None
    _tolerate_fractional_dpi(screen)
    limits = (screen.width / screen.get_scale(), screen.height / screen.get_scale())
    width, height = (
        int(min(max(each, least), most)) for each, least, most in zip(size, (320, 200), limits, strict=True)
    )
    try:
        wanted = {"major_version": 3, "minor_version": 3, "forward_compatible": True, "double_buffer": True}
        config = pyglet.gl.Config(**wanted)  # type: ignore[abstract]
        window = pyglet.window.Window(width, height, "Knot Dice", resizable=True, config=config)
        moderngl.init_context()
        context = moderngl.get_context()
    except Exception as error:  # The libraries have no common class, and a missing one is an ImportError.
        raise NoOpenGLError(error) from None
    if context.version_code < 330:
        raise NoOpenGLError(f"the driver offers {context.info['GL_VERSION']}")
    icon = sprites.face("┼", 64, False)
    window.set_icon(pyglet.image.ImageData(*icon.size, "RGBA", icon.tobytes(), -4 * icon.width))
    return window, context


def _tolerate_fractional_dpi(screen: Any) -> None:
    """pyglet reads X11's Xft.dpi as a whole number, and fails on a setting such as 144.5."""
    try:
        screen.get_dpi()
    except ValueError as error:
        dpi = round(float(str(error).split("'")[1]))
        type(screen).get_dpi = lambda self: dpi


class _SystemClipboard(Clipboard):
    def __init__(self, window: Any) -> None:
        self._window = window

    def read(self) -> str:
        return str(self._window.get_clipboard_text())

    def write(self, text: str) -> None:
        self._window.set_clipboard_text(text)


class _Driver:
    """Its `on_` methods are the window's event handlers."""

    def __init__(self, window: Any, context: moderngl.Context, app: App) -> None:
        # It imports pyglet.window, which must wait for the options above.
        from knotdice.app.key_positions import key_positions, shortcut_name

        self._window, self._context, self._app = window, context, app
        self._positions, self._shortcut_name = key_positions(window), shortcut_name
        self._then = time.perf_counter()
        self._shift = False
        self._speaker, self._pads = Speaker(time.perf_counter), Gamepads(self._on_pad, self._on_pads_changed)
        app.keyboard.clipboard = _SystemClipboard(window)
        app.shell.speaker = self._speaker.play
        app.shell.on_settings.append(self._soon)
        app.shell.key_labels = self._positions.labels()
        window.push_handlers(self)

    def run(self) -> None:
        self._soon()
        # These are slow to start, so they wait until the first frame is up.
        pyglet.clock.schedule_once(lambda _: self._speaker.connect(), 0.3)
        pyglet.clock.schedule_once(lambda _: self._pads.watch(), 0.4)
        pyglet.app.run(None)
        if not self._window.fullscreen:
            width, height = (round(each / self._window.scale) for each in self._window.get_framebuffer_size())
            if width >= theme.SMALLEST_SCREEN[0] / 2 and height >= theme.SMALLEST_SCREEN[1] / 2:
                self._app.shell.change_settings(window_width=width, window_height=height)

    def _catch_up(self, input_waiting: bool = False) -> None:
        now = time.perf_counter()
        elapsed, self._then = now - self._then, now
        self._app.advance(elapsed, input_waiting)

    def _soon(self, seconds: float = 0.0) -> None:
        pyglet.clock.unschedule(self._tick)
        pyglet.clock.schedule_once(self._tick, seconds)

    def _input(self) -> App:
        self._catch_up(input_waiting=True)
        self._soon()
        return self._app

    def _tick(self, _: float) -> None:
        app, window = self._app, self._window
        if not app.router.running:
            pyglet.app.exit()
            return
        if window.fullscreen != app.shell.settings.full_screen:
            window.set_fullscreen(app.shell.settings.full_screen)
        if (size := tuple(max(1, each) for each in window.get_framebuffer_size())) != app.display.pixels:
            app.resize((size[0], size[1]), window.scale)
        self._catch_up()
        if not app.minimised:
            window.switch_to()
            if app.draw(self._context.screen):
                window.flip()
        if (wait := app.next_wake()) is not None:
            self._soon(max(0.0, max(wait, FRAME_SECONDS) - (time.perf_counter() - self._then)))

    def _pixel(self, x: float, y: float) -> tuple[float, float]:
        width, height = self._app.display.pixels
        ratio = width / max(1, self._window.width)
        return (x * ratio, height - 1 - y * ratio)

    def _on_pad(self, number: int, button: str, down: bool) -> None:
        self._input().keyboard.pad(number, button, down)

    def _on_pads_changed(self, numbers: set[int]) -> None:
        app = self._input()
        lost, app.shell.pads = app.shell.pads - numbers, numbers
        app.shell.notify("A gamepad was unplugged." if lost else "A gamepad is ready.")
        if lost:
            app.interrupt()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        app, position = self._input(), self._positions.position(symbol)
        app.shell.key_labels = self._positions.labels()
        self._shift = bool(modifiers & _SHIFT) or position.endswith("shift")
        # Control with Alt is how Windows reports AltGr, which types a letter.
        control = modifiers & (_CONTROL | _COMMAND) and not modifiers & _ALT
        prefix = "ctrl+" * bool(control) + "shift+" * bool(modifiers & _SHIFT)
        app.keyboard.press(prefix + self._shortcut_name(position, app.shell.key_label(position)), position)
        return True  # Otherwise pyglet closes the window on Escape.

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        position = self._positions.position(symbol)
        self._shift &= not position.endswith("shift")
        self._input().keyboard.release(position)

    def on_text(self, text: str) -> None:
        self._input().keyboard.type(text)

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        self._input().pointer.move(*self._pixel(x, y))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._input().pointer.press(*self._pixel(x, y), _BUTTONS[button], bool(modifiers & _SHIFT))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._input().pointer.release(*self._pixel(x, y), _BUTTONS[button])

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        self._input().pointer.scroll(*self._pixel(x, y), across, up, self._shift)

    def on_deactivate(self) -> None:
        # On X11, a key that is released out of focus would otherwise swallow its next press.
        getattr(self._window, "pressed_keys", set()).clear()
        self._shift = False
        self._input().interrupt()

    def on_hide(self) -> None:
        self.on_deactivate()
        self._app.minimised = True

    def on_show(self) -> None:
        self._input().minimised = False
        self.on_expose()

    def on_expose(self, *_: object) -> bool:
        self._input().director.needs_frame = True
        return True

    on_resize = on_scale = on_activate = on_expose

    def on_close(self) -> bool:
        self._input().router.quit()
        return True
